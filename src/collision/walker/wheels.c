#include "wheels.h"
#include "planes.h"

enum { MAX_ROUNDS = 4 };

// Steep faces under the round foot that rise by more than a step from the floor at their own foot. `shift` is in plan.
static void find_kerbs(const body_measures *body, const pose *at, rw_vec3 shift, touch_set *found)
{
    const rw_vec3 base = v3_add(at->base, shift);
    const double lowest = base.y - body->radius + body->step_height + STEP_ROUNDING;
    const shape skirt = {v3(base.x, lowest, base.z), greater(base.y - lowest, 0), body->radius};
    view_touches(&body->view, &skirt, (ground_search){0, NO_GROUND, body->min_up * body->min_up}, found);
    const int count = found->count;
    touches_clear(found);
    for (const touch *t = found->at; t < found->at + count; t++) {
        const rw_vec3 before = v3_along(t->point, t->normal, body->step_height + MIN_SLIP);
        const rw_hit foot =
            body_ray(body, v3_raised(before, MIN_SLIP), v3(0, -body->step_height - MIN_SLIP - STEP_ROUNDING, 0));
        if (!foot.blocked || foot.contact.normal.y < body->min_up) {
            found->deepest = lesser(found->deepest, t->gap);
            found->at[found->count++] = *t;
        }
    }
}

// Zero or less.
static double depth_in_kerbs(const body_measures *body, const pose *at)
{
    // Half of the gap is let pass, as it is at a wall.
    touch_set kerbs;
    find_kerbs(body, at, v3(0, 0, 0), &kerbs);
    return kerbs.deepest < -RW_CONTACT_GAP / 2 ? kerbs.deepest : 0;
}

rw_vec3 rw_clear_of_kerbs(const body_measures *body, const pose *at, rw_vec3 move)
{
    plane limits[MAX_ROUNDS * MAX_TOUCHES];
    int count = 0;
    rw_vec3 allowed = move;
    double excused = 0; // a body that was put down too near need not get clear at once
    for (int round = 0; round < MAX_ROUNDS; round++) {
        touch_set kerbs;
        find_kerbs(body, at, allowed, &kerbs);
        if (kerbs.deepest >= excused - CLEAR_SLACK) {
            break;
        }
        rw_log_touches(body->log, &kerbs);
        if (round == 0) {
            excused = depth_in_kerbs(body, at);
        }
        for (const touch *t = kerbs.at; t < kerbs.at + kerbs.count; t++) {
            const rw_vec3 outward = v3_unit(v3_horizontal(t->normal));
            limits[count++] = (plane){outward, v3_dot(outward, allowed) - t->gap + excused};
        }
        if (!rw_nearest_allowed(limits, count, move, &allowed) || v3_square(allowed) > 1.1 * v3_square(move)) {
            return v3(0, 0, 0);
        }
    }
    return allowed;
}

bool rw_runs_into_kerb(const body_measures *body, const pose *from, const pose *to)
{
    const double depth = depth_in_kerbs(body, to);
    return depth < 0 && depth < depth_in_kerbs(body, from) - CLEAR_SLACK;
}
