// Puts a body down, or changes its shape: whatever moves it other than a step.
#include "free_space.h"
#include "ground.h"
#include "walker.h"

#include <stdlib.h>

// A standing walker that is nowhere yet, in the world of an old one.
static rw_walker walker_like(const rw_walker *old, rw_settings settings)
{
    const world_view *view = &old->body.view;
    rw_walker made = {.joined = old->joined,
                      .body.view = {.world = view->world, .filter = view->filter, .moves_seen = view->moves_seen}};
    rw_apply_settings(&made, settings);
    made.body.length = standing_length(&made);
    return made;
}

static void become(rw_walker *walker, const rw_walker *changed)
{
    *walker = *changed;
    walker->body.log = &walker->log;
    rw_publish(walker);
}

void rw_come_to_rest(rw_walker *walker)
{
    rw_take_stance_from_rest(&walker->body, &walker->safe);
    walker->base = walker->safe.base;
    walker->speeds = (fall_speeds){0};
    walker->drift = v3(0, 0, 0);
    walker->last = (step_report){0};
}

static void begin_here(rw_walker *walker)
{
    rw_come_to_rest(walker);
    walker->on_fixed = (refuge){walker->safe.base, walker->body.length, 0};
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
    begin_here(walker);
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
    rw_walker placed = walker_like(walker, walker->settings);
    placed.body.view.moves_seen = placed.body.view.world->move_count;
    const rw_vec3 base = v3_raised(feet, walker->settings.radius);
    if (!put_down(&placed, base, EYE_STAYS_IN_SIGHT) && !put_down(&placed, base, EYE_MAY_CROSS)) {
        return RW_NO_ROOM;
    }
    become(walker, &placed);
    return RW_OK;
}

rw_status rw_walker_create(const rw_world *world, rw_settings settings, rw_vec3 feet, rw_walker **walker)
{
    rw_walker made = {.settings = settings, .body.view.world = world};
    const rw_status status = rw_settings_are_valid(settings) ? rw_walker_place(&made, feet) : RW_BAD_NUMBER;
    if (status != RW_OK) {
        return status;
    }
    rw_walker *stored = malloc(sizeof *stored);
    if (!stored) {
        return RW_OUT_OF_MEMORY;
    }
    become(stored, &made);
    *walker = stored;
    return RW_OK;
}

void rw_walker_destroy(rw_walker *walker)
{
    if (walker && walker->joined) {
        rw_part_free(walker->joined, walker->body.view.filter.ignored_part);
    }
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
static void inherit_refuge(rw_walker *changed, const rw_walker *old)
{
    rw_walker returned = walker_like(old, changed->settings);
    const rw_vec3 base = v3_raised(old->on_fixed.base, changed->settings.radius - old->settings.radius);
    if (changed->safe.stance == STANCE_AIRBORNE && put_down(&returned, base, EYE_STAYS_IN_SIGHT)) {
        changed->on_fixed = returned.on_fixed;
    }
}

rw_status rw_walker_configure(rw_walker *walker, rw_settings settings)
{
    if (!rw_settings_are_valid(settings)) {
        return RW_BAD_NUMBER;
    }
    rw_walker changed = walker_like(walker, settings);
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
    begin_here(&changed);
    inherit_refuge(&changed, walker);
    become(walker, &changed);
    return RW_OK;
}

void rw_refresh_pose(rw_walker *walker)
{
    const body_measures *body = &walker->body;
    pose *at = &walker->safe;
    pose fresh = {.base = at->base, .footing = at->footing};
    body_touches(body, at->base, 2 * RW_CONTACT_GAP, &fresh.touches);
    rw_assign_roles(body, at, &fresh);
    if (at->stance == STANCE_AIRBORNE || !rw_take_stance(body, at, &fresh)) {
        fresh.stance = STANCE_AIRBORNE;
    }
    pose_copy(at, &fresh);
    walker->futile_move = v3(0, 0, 0);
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
    rw_refresh_pose(walker);
    rw_publish(walker);
    return RW_OK;
}
