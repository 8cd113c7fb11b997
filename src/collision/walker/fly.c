#include "motion.h"
#include "slide.h"

bool rw_fly(const body_measures *body, pose *at, rw_vec3 move)
{
    const int count = count_strides(body, move);
    const rw_vec3 stride = v3_scale(move, 1.0 / count);
    for (int left = count; left > 0; left--) {
        if (left > 2 && at->touches.count == 0) {
            // In the open, one sweep stands for many strides.
            const int free = (int)(body_sweep(body, at->base, v3_scale(stride, left)).fraction * left) - 1;
            if (free > 0) {
                at->base = v3_along(at->base, stride, free);
                left -= free;
            }
        }
        pose next;
        const slide_result result = rw_slide(body, SLIDE_FREE, at, stride, &next);
        if (result != SLIDE_MOVED) {
            return result == SLIDE_BLOCKED;
        }
        if (left < count) {
            rw_log_touches(body->log, &at->touches);
        }
        at->base = next.base;
        at->touches = next.touches;
    }
    return true;
}
