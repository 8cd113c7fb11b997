// A tick: follow the parts, respond to the intent, and then the last stage of the collision step: store or restore the
// one last safe position.
#include "walker.h"
#include "ground.h"
#include "terrain.h"

static const double MAX_SECONDS = 10;
static const double MAX_MOVE = 1e4;

// The tutorial's response: a move that touches anything is not made.
static bool move_classic(rw_walker *walker, pose *at, rw_vec3 move)
{
    // The skin and a thousandth more, so that an exact touch is a hit.
    const shape ball = {at->base, walker->body.length, walker->settings.radius + 1.001 * SWEEP_SKIN};
    const rw_hit hit = shape_sweep(&walker->body, ball, move);
    walker->last.has_blocker = hit.blocked;
    walker->last.blocker = hit.contact;
    if (!hit.blocked) {
        at->base = v3_add(at->base, move);
        body_touches(&walker->body, at->base, 0, &at->touches);
        at->stance = STANCE_AIRBORNE;
        at->support = -1;
    }
    return !hit.blocked;
}

// It keeps the motion of the ground that it leaves.
static void take_off(rw_walker *walker, pose *at, double speed)
{
    at->stance = STANCE_AIRBORNE;
    walker->speeds.vertical = walker->drift.y + speed;
}

rw_status rw_walker_set_vertical_speed(rw_walker *walker, double speed)
{
    if (!within(speed, -MAX_SPEED, MAX_SPEED)) {
        return RW_BAD_NUMBER;
    }
    if (walker->settings.mode == RW_MODE_WALK && walker->safe.stance == STANCE_AIRBORNE) {
        walker->speeds.vertical = speed;
    } else if (walker->settings.mode == RW_MODE_WALK && speed > 0) {
        take_off(walker, &walker->safe, speed);
    }
    return RW_OK;
}

// A wall takes away the drift into it, unless it is going the same way.
static void clip_drift(rw_walker *walker, const pose *at)
{
    for (const touch *t = at->touches.at; t < at->touches.at + at->touches.count; t++) {
        const rw_vec3 outward = v3_unit(v3_horizontal(t->normal));
        if (t->part == 0 && t->role == ROLE_WALL && t->gap < TOUCH_GAP) {
            walker->drift = v3_along(walker->drift, outward, -lesser(v3_dot(walker->drift, outward), 0));
        }
    }
}

static bool move_on_foot(rw_walker *walker, pose *at, rw_intent intent, double seconds)
{
    const body_measures *body = &walker->body;
    const bool was_grounded = at->stance != STANCE_AIRBORNE;
    rw_vec3 applied = walker->ride.applied;
    if (was_grounded || v3_square(walker->ride.carried) > 0) {
        const bool is_carried =
            within(v3_square(walker->ride.carried), 1e-100, MAX_SPEED * MAX_SPEED * seconds * seconds);
        applied = walker->drift = is_carried ? v3_scale(walker->ride.carried, 1 / seconds) : v3(0, 0, 0);
        walker->speeds.vertical = applied.y;
    }
    if (intent.jump && was_grounded) {
        take_off(walker, at, walker->settings.jump_speed + rw_climb_rate(body, at, intent.velocity));
    }
    const rw_vec3 velocity = v3_add(intent.velocity, v3_horizontal(v3_sub(walker->drift, applied)));
    const walk_tick tick = {v3_scale(velocity, seconds), seconds, walker->settings.gravity, applied.y,
                            lesser(walker->drift.y, 0) - RW_TERMINAL_SPEED};
    const bool may_repeat = at->stance != STANCE_AIRBORNE && body->view.world->part_count == 1;
    if (may_repeat && v3_within(v3_sub(tick.move, walker->futile_move), 0)) {
        walker->speeds.vertical = 0;
        return true;
    }
    const bool whole = rw_walk(body, at, &walker->speeds, tick);
    const bool is_futile =
        may_repeat && whole && walker->log.count == 0 && v3_within(v3_sub(at->base, walker->safe.base), 0);
    walker->futile_move = is_futile ? tick.move : v3(0, 0, 0);
    if (at->stance != STANCE_AIRBORNE) {
        walker->speeds.vertical = 0;
    } else if (v3_square(walker->drift) > 0) {
        clip_drift(walker, at);
    }
    return whole;
}

static bool respond(rw_walker *walker, pose *at, rw_intent intent, double seconds)
{
    const body_measures *body = &walker->body;
    rw_vec3 move = v3_scale(intent.velocity, seconds);
    if (body->view.pinning.count > 0) {
        move = rw_away_from_crush(body, at->base, move);
        walker->speeds.vertical = 0;
    } else if (walker->settings.mode == RW_MODE_WALK) {
        return move_on_foot(walker, at, intent, seconds);
    }
    if (walker->settings.mode == RW_MODE_CLASSIC) {
        return move_classic(walker, at, move);
    }
    const bool whole = rw_fly(body, at, move);
    rw_take_stance_from_rest(body, at);
    return whole;
}

// Gathers the faces round a place some way ahead, once the body is about to leave the last such place.
static void refresh_nearby(rw_walker *walker, rw_vec3 move)
{
    const body_measures *body = &walker->body;
    const double margin = 2 * body->radius;
    const double range = margin - body->stride;
    const rw_vec3 end = v3_add(walker->safe.base, move);
    if (body->view.nearby && v3_square(v3_sub(end, walker->nearby.centre)) < range * range) {
        return;
    }
    const rw_vec3 centre = v3_along(walker->safe.base, v3_unit(move), range / 2);
    const shape standing = {centre, standing_length(walker) + SWEEP_SKIN, body->radius};
    body->view.world->search->nearby(&body->view.world->tree, &standing, margin, &walker->nearby);
    walker->body.view.nearby = &walker->nearby;
}

static void take_step(rw_walker *walker, rw_intent intent, double seconds)
{
    rw_follow_parts(walker, seconds);
    walker->speeds.landing = 0;
    pose trial;
    pose_copy(&trial, &walker->safe);
    const bool whole = respond(walker, &trial, intent, seconds);

    // Store or restore: a clear position becomes the last safe one; any other is dropped for it.
    const bool safe = is_clear(walker, &trial) && v3_within(trial.base, MAX_REACH);
    if (safe) {
        pose_copy(&walker->safe, &trial);
    }
    step_report *last = &walker->last;
    last->restored = !safe || !whole;
    last->returned = false;
    last->crushed = walker->ride.was_crushed || walker->body.view.pinning.count > 0 || !is_clear(walker, &walker->safe);
    last->velocity = v3_scale(v3_sub(walker->safe.base, walker->base), seconds > 1e-100 ? 1 / seconds : 0);
    last->turn = walker->ride.radians / RADIANS_PER_DEGREE;
    if (walker->settings.mode != RW_MODE_CLASSIC) {
        rw_catch_fall(walker);
    }
    walker->base = walker->safe.base;
    walker->ride.has_begun = false;
}

rw_status rw_walker_step(rw_walker *walker, rw_intent intent, double seconds)
{
    if (walker->settings.mode == RW_MODE_WALK) {
        intent.velocity.y = 0;
    }
    if (!within(seconds, 0, MAX_SECONDS) || !(v3_square(intent.velocity) * seconds * seconds <= MAX_MOVE * MAX_MOVE)) {
        return RW_BAD_NUMBER;
    }
    world_view *view = &walker->body.view;
    if (walker->joined && view->moves_seen < view->world->move_count) {
        rw_crowd_follow(walker->joined, seconds);
    }
    const rw_vec3 move = v3_scale(intent.velocity, seconds);
    refresh_nearby(walker, move);
    part_list near;
    if (has_parts(view->world)) {
        const body_measures *body = &walker->body;
        const double margin = 1.01 * body->stride + GROUND_DEPTH;
        rw_view_list(view, body_bounds(body, walker->safe.base, margin), 0, &near);
        view->near = &near;
    }
    take_step(walker, intent, seconds);
    view->near = NULL;
    rw_publish(walker);
    return RW_OK;
}

rw_state rw_walker_state(const rw_walker *walker)
{
    const pose *at = &walker->safe;
    const double radius = walker->settings.radius;
    const touch *ground = walker->settings.mode == RW_MODE_CLASSIC ? NULL : ground_of(at);
    return (rw_state){.body = {v3_raised(walker->base, -radius), radius, walker->body.length + 2 * radius},
                      .eye = v3_raised(walker->base, eye_rise(walker)),
                      .vertical_speed = walker->speeds.vertical,
                      .grounded = walker->settings.mode != RW_MODE_CLASSIC && at->stance != STANCE_AIRBORNE,
                      .ground = ground ? touch_contact(ground) : (rw_contact){.face = 0},
                      .restored = walker->last.restored,
                      .returned = walker->last.returned,
                      .crushed = walker->last.crushed,
                      .velocity = walker->last.velocity,
                      .landing_speed = walker->speeds.landing,
                      .turn = walker->last.turn};
}
