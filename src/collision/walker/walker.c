// The walker's state, and the last stage of the collision step: store or restore the one last safe position.
#include "free_space.h"
#include "ground.h"
#include "motion.h"

#include <stdlib.h>

static const double MAX_SECONDS = 10;
static const double MAX_MOVE = 1e4;
// A body whose top is this far under the lowest face has fallen off the world.
static const double FALL_MARGIN = 2;

// In degrees. A slope of exactly the limit is walkable, though its vertices were rounded to floats.
static const double SLOPE_ROUNDING = 0.01;
// How far within the slope limit an edge must push the foot for the body to be well onto a step, and only just on it.
static const double CREST_MARGIN = 25;
static const double BRINK_MARGIN = 5;

struct rw_walker {
    rw_settings settings;
    body_measures body;
    rw_vec3 base;       // as reported: the last safe position, or until the first step, where the body was put
    rw_vec3 last_stood; // with `stood_length`, where a fall off the world ends
    double stood_length;
    double vertical_speed;
    bool restored, returned;
    bool has_blocker;
    rw_contact blocker; // what undid a classic move
    pose safe;
    nearby_faces nearby;
};

rw_settings rw_default_settings(rw_mode mode)
{
    const bool classic = mode == RW_MODE_CLASSIC;
    return (rw_settings){.mode = mode,
                         .radius = classic ? 0.5 : 0.25,
                         .height = classic ? 1.0 : 1.8,
                         .eye_depth = classic ? 0.5 : 0.15,
                         .step_height = 0.35,
                         .max_slope = 50,
                         .gravity = 9.81,
                         .jump_speed = 4};
}

static bool are_valid(rw_settings s)
{
    return (s.mode == RW_MODE_CLASSIC || s.mode == RW_MODE_FLY || s.mode == RW_MODE_WALK) &&
           within(s.radius, 0.01, 100) && within(s.height, 2 * s.radius, 1000) &&
           within(s.eye_depth, 0.01, s.height - 0.01) && within(s.step_height, 0, 1000) && within(s.max_slope, 0, 89) &&
           within(s.gravity, 0, 1000) && within(s.jump_speed, 0, 1000);
}

static rw_vec3 tilted_by(double degrees)
{
    const double angle = greater(degrees, 0) * RADIANS_PER_DEGREE;
    return v3(sin(angle), cos(angle), 0);
}

static body_measures measure(const rw_world *world, rw_settings settings)
{
    const double slope = (settings.max_slope + SLOPE_ROUNDING) * RADIANS_PER_DEGREE;
    const double radius = settings.radius + RW_CONTACT_GAP;
    const double chord = 2 * sqrt(radius * radius - settings.radius * settings.radius);
    return (body_measures){.world = world,
                           .radius = radius,
                           .length = settings.height - 2 * settings.radius,
                           .stride = lesser(chord, radius / 3),
                           .step_height = settings.step_height,
                           .min_up = cos(slope),
                           .max_rise = tan(slope),
                           .crest_tilt = tilted_by(settings.max_slope - CREST_MARGIN),
                           .brink_tilt = tilted_by(settings.max_slope - BRINK_MARGIN)};
}

// Crouching lowers the eye with the top, but never out of the body.
static double eye_rise(const rw_walker *walker)
{
    const rw_settings *s = &walker->settings;
    const double standing = s->height - s->radius - s->eye_depth;
    return greater(walker->body.length + (s->radius - s->eye_depth), lesser(standing, 0));
}

static void take_stance_from_rest(const body_measures *body, pose *at)
{
    at->stance = STANCE_AIRBORNE;
    rw_assign_roles(body, at, at);
    rw_take_stance(body, at, at);
}

// Takes the place in `safe` as a new beginning.
static void come_to_rest(rw_walker *walker)
{
    take_stance_from_rest(&walker->body, &walker->safe);
    walker->base = walker->last_stood = walker->safe.base;
    walker->stood_length = walker->body.length;
    walker->vertical_speed = 0;
    walker->restored = walker->returned = walker->has_blocker = false;
}

// How far the body itself, without the gap that it keeps, is from the nearest face.
static double clearance(const touch_set *touches)
{
    return touches->deepest + RW_CONTACT_GAP;
}

// Changes `walker` even when it fails.
static bool put_down(rw_walker *walker, rw_vec3 base, sight_rule rule)
{
    body_touches(&walker->body, base, 0, &walker->safe.touches);
    const double gap = clearance(&walker->safe.touches);
    const double reach = (walker->body.length + 2 * walker->body.radius) * (rule == EYE_STAYS_IN_SIGHT ? 1 : 0.5);
    walker->safe.base = base;
    const bool needs_no_gap = walker->settings.mode == RW_MODE_CLASSIC && gap > 0;
    if (!needs_no_gap && !rw_find_free_space(&walker->body, base, eye_rise(walker), reach, rule, &walker->safe)) {
        return false;
    }
    come_to_rest(walker);
    if (walker->settings.mode != RW_MODE_CLASSIC && gap > -CLEAR_SLACK &&
        v3_length(v3_sub(walker->safe.base, base)) < 4 * RW_CONTACT_GAP) {
        walker->base = base; // it only touches, and takes up its gap in the first step
    }
    return true;
}

rw_status rw_walker_place(rw_walker *walker, rw_vec3 feet)
{
    if (!v3_within(feet, MAX_REACH)) {
        return RW_BAD_NUMBER;
    }
    rw_walker placed = {.settings = walker->settings, .body = measure(walker->body.world, walker->settings)};
    const rw_vec3 base = v3_raised(feet, walker->settings.radius);
    if (!put_down(&placed, base, EYE_STAYS_IN_SIGHT) && !put_down(&placed, base, EYE_MAY_CROSS)) {
        return RW_NO_ROOM;
    }
    *walker = placed;
    return RW_OK;
}

rw_status rw_walker_create(const rw_world *world, rw_settings settings, rw_vec3 feet, rw_walker **walker)
{
    rw_walker made = {.settings = settings, .body.world = world};
    const rw_status status = are_valid(settings) ? rw_walker_place(&made, feet) : RW_BAD_NUMBER;
    if (status != RW_OK) {
        return status;
    }
    rw_walker *stored = malloc(sizeof *stored);
    if (!stored) {
        return RW_OUT_OF_MEMORY;
    }
    *stored = made;
    *walker = stored;
    return RW_OK;
}

void rw_walker_destroy(rw_walker *walker)
{
    free(walker);
}

// How much of `length` the axis can grow by, upward if it is positive and downward if not.
static double free_length(const body_measures *body, rw_vec3 base, double length)
{
    return fabs(length) * body_sweep(body, base, v3(0, length, 0)).fraction;
}

static void grow_down(body_measures *body, pose *at, double length)
{
    const double growth = free_length(body, at->base, -length);
    body->length += growth;
    at->base.y -= growth;
}

// A body that changes shape in the air still returns, if it falls, to where the old one last stood.
static void inherit_last_stood(rw_walker *changed, const rw_walker *old)
{
    rw_walker returned = {.settings = changed->settings, .body = measure(old->body.world, changed->settings)};
    const rw_vec3 base = v3_raised(old->last_stood, changed->settings.radius - old->settings.radius);
    if (changed->safe.stance == STANCE_AIRBORNE && put_down(&returned, base, EYE_STAYS_IN_SIGHT)) {
        changed->last_stood = returned.last_stood;
        changed->stood_length = returned.stood_length;
    }
}

rw_status rw_walker_configure(rw_walker *walker, rw_settings settings)
{
    if (!are_valid(settings)) {
        return RW_BAD_NUMBER;
    }
    rw_walker changed = {.settings = settings, .body = measure(walker->body.world, settings)};
    body_measures *body = &changed.body;
    const double standing = body->length;
    const double standing_rise = eye_rise(&changed);
    // A ball round the eye grows into the body, so it cannot come out on the far side of anything.
    body->length = 0;
    const double below = standing_rise - eye_rise(&changed);
    const double eye = walker->safe.base.y + eye_rise(walker);
    if (!put_down(&changed, v3(walker->safe.base.x, eye - eye_rise(&changed), walker->safe.base.z),
                  EYE_STAYS_IN_SIGHT)) {
        return RW_NO_ROOM;
    }
    // Down to where the feet belong, up, and down again by what a ceiling left over.
    grow_down(body, &changed.safe, below);
    body->length += free_length(body, changed.safe.base, standing - body->length);
    grow_down(body, &changed.safe, standing - body->length);
    body_touches(body, changed.safe.base, 0, &changed.safe.touches);
    come_to_rest(&changed);
    inherit_last_stood(&changed, walker);
    *walker = changed;
    return RW_OK;
}

rw_status rw_walker_set_height(rw_walker *walker, double height)
{
    if (!isfinite(height)) {
        return RW_BAD_NUMBER;
    }
    body_measures *body = &walker->body;
    pose *at = &walker->safe;
    const double diameter = 2 * walker->settings.radius;
    const double length = clamped(height, diameter, walker->settings.height) - diameter;
    const double growth = length - body->length;
    const double allowed = growth > 0 ? free_length(body, at->base, growth) : growth;
    body->length = allowed < growth ? body->length + allowed : length;

    pose resized = {.base = at->base};
    body_touches(body, at->base, 2 * RW_CONTACT_GAP, &resized.touches);
    rw_assign_roles(body, at, &resized);
    if (at->stance == STANCE_AIRBORNE || !rw_take_stance(body, at, &resized)) {
        resized.stance = STANCE_AIRBORNE;
    }
    pose_copy(at, &resized);
    return RW_OK;
}

// The tutorial's response: a move that touches anything is not made.
static bool move_classic(rw_walker *walker, pose *at, rw_vec3 move)
{
    // The skin and a thousandth more, so that an exact touch is a hit.
    const shape ball = {at->base, walker->body.length, walker->settings.radius + 1.001 * SWEEP_SKIN};
    const rw_hit hit = shape_sweep(walker->body.world, ball, move);
    walker->has_blocker = hit.blocked;
    walker->blocker = hit.contact;
    if (!hit.blocked) {
        at->base = v3_add(at->base, move);
        body_touches(&walker->body, at->base, 0, &at->touches);
    }
    return !hit.blocked;
}

static bool respond(rw_walker *walker, pose *at, rw_intent intent, double seconds)
{
    const rw_vec3 move = v3_scale(intent.velocity, seconds);
    if (walker->settings.mode == RW_MODE_CLASSIC) {
        return move_classic(walker, at, move);
    }
    if (walker->settings.mode == RW_MODE_FLY) {
        const bool whole = rw_fly(&walker->body, at, move);
        take_stance_from_rest(&walker->body, at);
        return whole;
    }
    if (intent.jump && at->stance != STANCE_AIRBORNE) {
        at->stance = STANCE_AIRBORNE;
        walker->vertical_speed = walker->settings.jump_speed;
    }
    const walk_tick tick = {move, seconds, walker->settings.gravity};
    return rw_walk(&walker->body, at, &walker->vertical_speed, tick);
}

static bool is_safe(const rw_walker *walker, const pose *at)
{
    const double least = walker->settings.mode == RW_MODE_CLASSIC ? 0 : RW_CONTACT_GAP / 2;
    return clearance(&at->touches) > least && v3_within(at->base, MAX_REACH);
}

// Notes where the body stands, and goes back there if it has fallen off the world.
static void catch_fall(rw_walker *walker)
{
    pose *at = &walker->safe;
    if (at->stance != STANCE_AIRBORNE) {
        walker->last_stood = at->base;
        walker->stood_length = walker->body.length;
        return;
    }
    const double lowest = lesser(walker->body.world->tree.bounds.min.y, walker->last_stood.y);
    if (walker->settings.mode == RW_MODE_WALK && at->base.y + walker->settings.height < lowest - FALL_MARGIN) {
        at->base = walker->last_stood;
        walker->body.length = walker->stood_length;
        body_touches(&walker->body, at->base, 2 * RW_CONTACT_GAP, &at->touches);
        come_to_rest(walker);
        walker->returned = true;
    }
}

// Gathers the faces round a place some way ahead, once the body is about to leave the last such place.
static void refresh_nearby(rw_walker *walker, rw_vec3 move)
{
    const body_measures *body = &walker->body;
    const double margin = 2 * body->radius;
    const double range = margin - body->stride;
    const rw_vec3 end = v3_add(walker->safe.base, move);
    if (body->nearby && v3_square(v3_sub(end, walker->nearby.centre)) < range * range) {
        return;
    }
    const rw_vec3 centre = v3_along(walker->safe.base, v3_unit(move), range / 2);
    const shape standing = {centre, walker->settings.height - 2 * walker->settings.radius + SWEEP_SKIN, body->radius};
    body->world->search->nearby(&body->world->tree, &standing, margin, &walker->nearby);
    walker->body.nearby = &walker->nearby;
}

rw_status rw_walker_step(rw_walker *walker, rw_intent intent, double seconds)
{
    if (walker->settings.mode == RW_MODE_WALK) {
        intent.velocity.y = 0;
    }
    if (!within(seconds, 0, MAX_SECONDS) || !(v3_square(intent.velocity) * seconds * seconds <= MAX_MOVE * MAX_MOVE)) {
        return RW_BAD_NUMBER;
    }
    refresh_nearby(walker, v3_scale(intent.velocity, seconds));
    pose trial;
    pose_copy(&trial, &walker->safe);
    const bool whole = respond(walker, &trial, intent, seconds);

    // Store or restore: a clear position becomes the last safe one; any other is dropped for it.
    const bool safe = is_safe(walker, &trial);
    if (safe) {
        pose_copy(&walker->safe, &trial);
    }
    walker->restored = !safe || !whole;
    walker->returned = false;
    if (walker->settings.mode != RW_MODE_CLASSIC) {
        catch_fall(walker);
    }
    walker->base = walker->safe.base;
    return RW_OK;
}

rw_state rw_walker_state(const rw_walker *walker)
{
    const pose *at = &walker->safe;
    const double radius = walker->settings.radius;
    rw_state state = {.body = {v3_raised(walker->base, -radius), radius, walker->body.length + 2 * radius},
                      .eye = v3_raised(walker->base, eye_rise(walker)),
                      .vertical_speed = walker->vertical_speed,
                      .grounded = walker->settings.mode != RW_MODE_CLASSIC && at->stance != STANCE_AIRBORNE,
                      .restored = walker->restored,
                      .returned = walker->returned};
    if (state.grounded && at->touches.count > 0) {
        state.ground = touch_contact(&at->touches.at[at->support < 0 ? 0 : at->support]);
    }
    return state;
}

size_t rw_walker_contacts(const rw_walker *walker, rw_contact *contacts, size_t capacity)
{
    size_t count = 0;
    if (walker->settings.mode == RW_MODE_CLASSIC) {
        if (walker->has_blocker && capacity > 0) {
            contacts[count++] = walker->blocker;
        }
        return count;
    }
    const touch_set *touches = &walker->safe.touches;
    for (int i = 0; i < touches->count && count < capacity; i++) {
        if (touches->at[i].gap < RW_CONTACT_GAP) {
            contacts[count++] = touch_contact(&touches->at[i]);
        }
    }
    return count;
}
