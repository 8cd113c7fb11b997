// Pushing along normals finds the way out of a shallow overlap. Where a face cuts the axis, or faces push against each
// other, it is tried again from points further and further away.
#include "free_space.h"
#include "slide.h"

enum { SHELLS = 16 };

typedef struct {
    const body_measures *body;
    rw_vec3 base;
    double eye_rise;
    sight_rule rule;
    double best; // the distance to beat
    bool has_found;
    pose *found;
} free_space_search;

static bool is_in_sight(const free_space_search *search, rw_vec3 shift)
{
    // An eye that lies on a face may leave to either side.
    const rw_vec3 nudge = v3_scale(shift, 1e-6);
    const rw_vec3 eye = v3_add(v3_raised(search->base, search->eye_rise), nudge);
    return !body_ray(search->body, eye, v3_sub(shift, nudge)).blocked;
}

static void try_from(free_space_search *search, rw_vec3 start)
{
    pose candidate;
    if (!rw_push_out(search->body, start, &candidate)) {
        return;
    }
    const rw_vec3 shift = v3_sub(candidate.base, search->base);
    const double distance = v3_length(shift);
    if (distance < search->best && (search->rule == EYE_MAY_CROSS || is_in_sight(search, shift))) {
        search->best = distance;
        search->has_found = true;
        pose_copy(search->found, &candidate);
    }
}

bool rw_find_free_space(const body_measures *body, rw_vec3 base, double eye_rise, double reach, sight_rule rule,
                        pose *found)
{
    free_space_search search = {body, base, eye_rise, rule, reach, false, found};
    try_from(&search, base);
    for (int shell = 1; shell <= SHELLS && reach * shell / SHELLS < search.best; shell++) {
        // Towards each cell of a 3 x 3 x 3 block, the upper ones first.
        for (int cell = 0; cell < 27; cell++) {
            const int x = cell % 3 - 1;
            const int y = 1 - cell / 9;
            const int z = cell / 3 % 3 - 1;
            try_from(&search, v3_along(base, v3_unit(v3(x, y, z)), reach * shell / SHELLS));
        }
    }
    return search.has_found;
}
