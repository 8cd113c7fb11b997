// Parts move first, and the body follows: the parts advance by a little at a time, the body goes with its ground, and
// then it is pushed out of whatever has come into it. Neither goes half a stride at once, so nothing is skipped.
//
// A body in the air goes at its drift meanwhile. Otherwise a fast lift would catch up with each jump from it.
#include "ground.h"
#include "slide.h"
#include "walker.h"

// Faces that close like scissors drive the body out faster than they move. Past 2 to this power, they crush it.
enum { MAX_HALVINGS = 3 };

typedef struct {
    bool has_any, has_moving;
    double longest; // share of the tick that the next advance may take
} surroundings;

// How far the faces of a part that are near the body may move in the whole tick.
static double travel_near(const body_measures *body, const part *thing, double distance)
{
    const double reach = lesser(part_reach(thing), distance + body->length + 2 * body->radius);
    return v3_distance(thing->from.position, thing->to.position) + thing->radians * reach +
           v3_distance(thing->from.scale, thing->to.scale) * thing->mesh->reach;
}

static surroundings look_round(const body_measures *body, rw_vec3 base)
{
    const world_view *view = &body->view;
    surroundings found = {.longest = 1};
    part_cursor cursor;
    parts_begin(&cursor, view, body_bounds(body, base, body->stride + GROUND_DEPTH));
    for (rw_part_id id; (id = rw_next_part(&cursor));) {
        found.has_any = true;
        if (is_moving(view, id)) {
            const part *thing = &view->world->parts[id];
            const double distance =
                v3_distance(base, v3_between(thing->from.position, thing->to.position, view->share));
            const double apart = distance - part_reach(thing) - body->length - body->radius - body->stride;
            found.has_moving = true;
            found.longest =
                lesser(found.longest, greater(apart, body->stride / 2) / travel_near(body, thing, distance));
        }
    }
    return found;
}

// Of the part that carries the body, from now to a later share of the tick. False if it does not move.
static bool find_carriage(rw_walker *walker, double share, transform *motion)
{
    world_view *view = &walker->body.view;
    const touch *ground = ground_of(&walker->safe);
    if (walker->settings.mode != RW_MODE_WALK || !ground || !is_moving(view, ground->part)) {
        return false;
    }
    const transform now = rw_view_place(view, ground->part);
    view->share = share;
    const transform later = rw_view_place(view, ground->part);
    *motion = transform_within(&later, transform_inverse(&now));
    return v3_distance(transform_point(motion, walker->safe.base), walker->safe.base) <= walker->body.stride;
}

static void take_pose(rw_walker *walker, pose *next)
{
    const body_measures *body = &walker->body;
    pose *at = &walker->safe;
    if (walker->settings.mode != RW_MODE_WALK) {
        rw_take_stance_from_rest(body, next);
    } else {
        rw_assign_roles(body, at, next);
        next->stance = STANCE_AIRBORNE;
        next->footing = at->footing;
        next->footing_normal = at->footing_normal;
        if (at->stance != STANCE_AIRBORNE && body->view.pinning.count == 0) {
            rw_keep_to_ground(body, at, next, 0);
        }
    }
    pose_copy(at, next);
}

static bool is_pushed_clear(const body_measures *body, rw_vec3 from, rw_vec3 target, pose *to)
{
    return rw_push_out(body, target, to) && v3_square(v3_sub(to->base, from)) <= body->stride * body->stride;
}

// With no way out, the body goes on with its ground if only moving parts are in the way there, and otherwise stays.
static void give_way(body_measures *body, rw_vec3 from, rw_vec3 target, pose *to)
{
    to->base = rw_pin(body, target, true) ? target : from;
    body_touches(body, to->base, GROUND_DEPTH, &to->touches);
    if (!keeps_gap(&to->touches) && rw_pin(body, from, false)) {
        body_touches(body, from, GROUND_DEPTH, &to->touches);
    }
}

// Moves the parts on by a share of the tick, or by less where the body would be pushed too far.
static void advance(rw_walker *walker, double length, rw_vec3 flight)
{
    body_measures *body = &walker->body;
    pose *at = &walker->safe;
    const double start = body->view.share;
    transform motion;
    rw_vec3 target;
    pose next;
    bool is_carried = false;
    bool is_clear = false;
    for (int halvings = 0; !is_clear && halvings <= MAX_HALVINGS; halvings++) {
        const double end = lesser(start + length / (1 << halvings), 1);
        body->view.share = start;
        is_carried = find_carriage(walker, end, &motion);
        body->view.share = end;
        target = is_carried ? transform_point(&motion, at->base) : v3_along(at->base, flight, end - start);
        is_clear = is_pushed_clear(body, at->base, target, &next);
    }
    if (!is_clear) {
        const int pinning = body->view.pinning.count;
        give_way(body, at->base, target, &next);
        walker->ride.was_crushed |= body->view.pinning.count > pinning;
    }
    if (is_carried) {
        walker->ride.carried = v3_add(walker->ride.carried, v3_sub(target, at->base));
        walker->ride.radians += angle_of(motion.z.x - motion.x.z, motion.x.x + motion.z.z);
        at->footing = transform_point(&motion, at->footing);
        at->footing_normal = v3_unit(transform_direction(&motion, at->footing_normal));
    }
    take_pose(walker, &next);
    if (body->view.share < 1) {
        rw_log_touches(body->log, &at->touches);
    }
}

static bool touches_part(const pose *at)
{
    for (int i = 0; i < at->touches.count; i++) {
        if (at->touches.at[i].part != 0) {
            return true;
        }
    }
    return false;
}

// The usual case, which needs no search of the fixed mesh: the body stands on that, and parts at most stand beside it.
static bool renew_side_touches(rw_walker *walker)
{
    const body_measures *body = &walker->body;
    pose *at = &walker->safe;
    if (walker->ride.is_displaced || at->stance != STANCE_STANDING || ground_of(at)->part != 0) {
        return false;
    }
    touch_set sides;
    touches_clear(&sides);
    rw_touch_parts(&body->view, &(shape){at->base, body->length, body->radius}, (ground_search){.min_up = NO_GROUND},
                   &sides);
    bool is_usual = sides.deepest >= -CLEAR_SLACK && at->touches.count + sides.count <= MAX_TOUCHES;
    for (int i = 0; i < sides.count; i++) {
        is_usual &= sides.at[i].point.y > at->base.y + body->step_height;
    }
    if (!is_usual) {
        return false;
    }
    int count = 0;
    for (int i = 0; i < at->touches.count; i++) {
        at->support = i == at->support ? count : at->support;
        if (at->touches.at[i].part == 0) {
            at->touches.at[count++] = at->touches.at[i];
        }
    }
    for (int i = 0; i < sides.count; i++) {
        at->touches.at[count++] = sides.at[i];
    }
    at->touches.count = count;
    return true;
}

static void follow_moves(rw_walker *walker, surroundings round, double seconds)
{
    body_measures *body = &walker->body;
    if (walker->safe.stance == STANCE_AIRBORNE) {
        walker->ride.applied = walker->drift;
    }
    const rw_vec3 flight = v3_scale(walker->ride.applied, seconds);
    const double longest = body->stride / 2 / v3_length(flight);
    advance(walker, lesser(round.longest, longest), flight);
    while (body->view.share < 1) {
        advance(walker, lesser(look_round(body, walker->safe.base).longest, longest), flight);
    }
}

// A part may have come, gone or been put somewhere else since the touches were found.
static void feel_again(rw_walker *walker)
{
    body_measures *body = &walker->body;
    pose *at = &walker->safe;
    pose next;
    next.base = at->base;
    body_touches(body, at->base, GROUND_DEPTH, &next.touches);
    if (!is_clear(walker, &next)) {
        rw_pin(body, at->base, false);
        body_touches(body, at->base, GROUND_DEPTH, &next.touches);
        rw_unpin(body, &next, body->radius);
    }
    take_pose(walker, &next);
}

void rw_follow_parts(rw_walker *walker, double seconds)
{
    body_measures *body = &walker->body;
    if (!walker->ride.has_begun) {
        walker->ride = (ride){.has_begun = true};
        walker->log.count = 0;
    }
    // Pins may have come with a snapshot from another world.
    if (body->view.world->part_count == 1 && body->view.pinning.count == 0) {
        return;
    }
    const surroundings round = has_parts(body->view.world) ? look_round(body, walker->safe.base) : (surroundings){0};
    if (round.has_moving) {
        body->view.share = 1;
        if (round.longest < 1 || !renew_side_touches(walker)) {
            body->view.share = 0;
            follow_moves(walker, round, seconds);
        }
    } else if (!body->view.ignores_bodies &&
               (round.has_any || walker->ride.is_displaced || touches_part(&walker->safe)) &&
               !renew_side_touches(walker)) {
        feel_again(walker);
    }
    body->view.moves_seen = body->view.world->move_count;
    body->view.share = 0;
    if (body->view.pinning.count > 0 && !body->view.ignores_bodies) {
        pose next;
        pose_copy(&next, &walker->safe);
        rw_unpin(body, &next, body->stride);
        take_pose(walker, &next);
    }
}
