#include "trail.h"

// The last point follows the feet, and is left behind once it is this far from the one before: a hand's breadth.
static const double SPACING = 0.1;

static bool last_point_is_crowded(const trail *path)
{
    const trail_point *last = list_last(path);
    return path->count > 1 && !last->is_leap && v3_length(v3_sub(last[0].feet, last[-1].feet)) < SPACING;
}

bool trail_extend(trail *path, trail_point next)
{
    if (path->count > 0 && !next.is_leap) {
        if (v3_square(v3_sub(list_last(path)->feet, next.feet)) == 0) {
            return true;
        }
        if (last_point_is_crowded(path)) {
            path->count--;
        }
    }
    return list_add(path, next);
}
