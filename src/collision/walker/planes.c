// Takes the planes one at a time. When one rules out the best point so far, the new best lies on that plane, which
// leaves the same problem with one dimension fewer.
#include "planes.h"
#include "base/vec.h"
#include "collision/tolerances.h"

// The square of the sine under which two directions count as parallel.
static const double PARALLEL = 1e-14;

static double shortfall(const plane *limit, rw_vec3 point)
{
    return limit->offset - v3_dot(limit->normal, point);
}

// Starts from the nearest point of the line.
static bool nearest_on_line(const plane *planes, int count, rw_vec3 direction, rw_vec3 *point)
{
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    for (int i = 0; i < count; i++) {
        const double rate = v3_dot(planes[i].normal, direction);
        const double need = shortfall(&planes[i], *point) - PLANE_ROUNDING;
        if (rate * rate < PARALLEL) {
            if (need > 0) {
                return false;
            }
        } else if (rate > 0) {
            low = greater(low, need / rate);
        } else {
            high = lesser(high, need / rate);
        }
    }
    *point = v3_along(*point, direction, clamped(0, low, high));
    return low <= high;
}

static bool nearest_on_plane(const plane *planes, int count, const plane *surface, rw_vec3 target, rw_vec3 *point)
{
    const rw_vec3 foot = v3_along(target, surface->normal, shortfall(surface, target));
    *point = foot;
    for (int i = 0; i < count; i++) {
        if (shortfall(&planes[i], *point) <= 2 * PLANE_ROUNDING) {
            continue;
        }
        const rw_vec3 crease = v3_cross(surface->normal, planes[i].normal);
        const double sine_square = v3_square(crease);
        if (sine_square < PARALLEL) {
            return false;
        }
        *point = v3_along(foot, v3_cross(crease, surface->normal), shortfall(&planes[i], foot) / sine_square);
        if (i > 0 && !nearest_on_line(planes, i, v3_scale(crease, 1 / sqrt(sine_square)), point)) {
            return false;
        }
    }
    return true;
}

bool rw_nearest_allowed(const plane *planes, int count, rw_vec3 target, rw_vec3 *nearest)
{
    *nearest = target;
    for (int i = 0; i < count; i++) {
        if (shortfall(&planes[i], *nearest) > 2 * PLANE_ROUNDING &&
            !nearest_on_plane(planes, i, &planes[i], target, nearest)) {
            return false;
        }
    }
    return true;
}
