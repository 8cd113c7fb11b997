#include "terrain.h"

// How much higher than `point` the first face is that lies within `range` of it, `offset` away in plan.
static double rise_at(const body_measures *body, rw_vec3 point, rw_vec3 offset, double range)
{
    const double above = lesser(range, body->length + body->radius);
    const rw_hit hit = body_ray(body, v3_raised(v3_add(point, offset), above), v3(0, -above - range, 0));
    return hit.blocked ? hit.contact.point.y - point.y : -HUGE_VAL;
}

bool rw_is_on_cliff(const body_measures *body, const touch *t)
{
    // Of the slope limit. The touch is on a bump, so one side may be gentler than the whole.
    static const double LEAST_SIDE = 0.8;
    const rw_vec3 downhill = v3_scale(v3_unit(v3_horizontal(t->normal)), body->radius);
    const double limit = body->radius * body->max_rise;
    const double above = rise_at(body, t->point, v3_scale(downhill, -1), 3 * limit);
    if (above <= LEAST_SIDE * limit) {
        return false;
    }
    const double below = -rise_at(body, t->point, downhill, 3 * limit);
    return below > LEAST_SIDE * limit && above + below > 2 * limit;
}

double rw_climb_rate(const body_measures *body, const pose *at, rw_vec3 velocity)
{
    // For a person this is two treads of a stair.
    const double run = 2.3 * body->radius;
    const double range = run * body->max_rise + body->step_height;
    const rw_vec3 feet = v3_raised(at->base, -body->radius);
    const rw_vec3 ahead = v3_scale(v3_unit(velocity), run);
    const double here = rise_at(body, feet, v3(0, 0, 0), range);
    const double behind = rise_at(body, feet, v3_scale(ahead, -1), range);
    if (here == -HUGE_VAL || behind == -HUGE_VAL) {
        return 0;
    }
    const double gradient = lesser(here - behind, rise_at(body, feet, ahead, range) - here) / run;
    return gradient * run > STEP_ROUNDING ? lesser(gradient, body->max_rise) * v3_length(velocity) : 0;
}
