// Walking, a stride at a time: along the ground, or through the air first across and then up or down.
#include "ground.h"
#include "motion.h"
#include "slide.h"
#include "wheels.h"

// The cosine from which a slip goes against a move. At a wider angle the body still gets on as it slides.
static const double LEAST_SETBACK = 0.5;

// Sets the touches, roles and stance of a pose that has only its base.
static bool arrive(const body_measures *body, const pose *from, pose *at)
{
    body_touches(body, at->base, 0, &at->touches);
    rw_assign_roles(body, from, at);
    return rw_take_stance(body, from, at);
}

// Lowers the body until something bears it, slipping off what is too steep by up to `max_drift`. If nothing
// does, returns how far it had slipped sideways.
static rw_vec3 sink(const body_measures *body, const pose *from, pose *at, double depth, double max_drift)
{
    const rw_vec3 start = at->base;
    while (true) {
        const rw_hit hit = body_sweep(body, at->base, v3(0, -depth, 0));
        at->base.y -= hit.fraction * depth;
        depth -= hit.fraction * depth;
        // A sweep lets a near-upright face come a skin deeper, which would add up over many short drops.
        if (arrive(body, from, at)) {
            return v3(0, 0, 0);
        }
        if (!hit.blocked && at->touches.deepest >= -CLEAR_SLACK) {
            return v3_horizontal(v3_sub(at->base, start));
        }
        rw_log_touches(body->log, &at->touches);
        const double slip = clamped(depth, MIN_SLIP, body->stride / 2);
        pose next;
        const bool moved = rw_slide(body, SLIDE_FREE, at, v3(0, -slip, 0), &next) == SLIDE_MOVED;
        const rw_vec3 shift = moved ? v3_sub(next.base, at->base) : v3(0, 0, 0);
        if (-shift.y <= body->crease_rise * v3_length(v3_horizontal(shift))) {
            at->stance = STANCE_WEDGED;
            at->footing = v3_raised(at->base, -body->radius);
            at->footing_normal = v3(0, 1, 0);
            return v3(0, 0, 0);
        }
        if (v3_length(v3_horizontal(v3_sub(next.base, start))) > max_drift) {
            return v3_horizontal(v3_sub(next.base, start));
        }
        at->base = next.base;
        depth = greater(depth - slip, 0);
    }
}

rw_vec3 rw_keep_to_ground(const body_measures *body, const pose *from, pose *at, double run)
{
    if (rw_take_stance(body, from, at)) {
        return v3(0, 0, 0);
    }
    const double to_step = at->base.y - body->radius - (from->footing.y - body->step_height);
    const double depth = greater(to_step, greater(at->base.y - from->base.y, 0) + run * body->max_rise);
    pose lowered;
    lowered.base = at->base;
    const rw_vec3 slip =
        sink(body, from, &lowered, depth + STEP_ROUNDING, from->stance == STANCE_WEDGED ? HUGE_VAL : MAX_STEP_DRIFT);
    if (lowered.stance != STANCE_AIRBORNE) {
        pose_copy(at, &lowered);
    }
    return slip;
}

// There is no ground to follow in a crease, so the body goes up, across and down.
static slide_result slide_in_crease(const body_measures *body, const pose *at, rw_vec3 move, pose *next)
{
    const double lift = lesser(v3_length(move) * body->max_rise, body->stride / 2);
    pose lifted;
    if (rw_slide(body, SLIDE_FREE, at, v3(0, lift, 0), &lifted) != SLIDE_MOVED) {
        return rw_slide(body, SLIDE_GROUND, at, move, next);
    }
    rw_assign_roles(body, at, &lifted);
    lifted.stance = at->stance;
    lifted.footing = at->footing;
    lifted.footing_normal = at->footing_normal;
    return rw_slide(body, SLIDE_AIR, &lifted, move, next);
}

// Whether a slip would undo the stride that led to it: by going against the move, or where the body only creeps along a
// wall, against that.
static bool undoes(rw_vec3 slip, rw_vec3 move, rw_vec3 shift)
{
    const double along = v3_dot(slip, move);
    const double least = LEAST_SETBACK * LEAST_SETBACK * v3_square(move);
    return (along < 0 && along * along > least * v3_square(slip)) ||
           (v3_square(shift) < least && v3_dot(slip, shift) < 0);
}

static slide_result ground_stride(const body_measures *body, pose *at, rw_vec3 move)
{
    pose next;
    slide_result result = at->stance == STANCE_WEDGED ? SLIDE_BLOCKED : rw_slide(body, SLIDE_GROUND, at, move, &next);
    if (result == SLIDE_BLOCKED && (at->stance == STANCE_WEDGED || rw_touches_crease(body, at))) {
        result = slide_in_crease(body, at, move, &next);
    }
    if (result != SLIDE_MOVED) {
        return result;
    }
    if (rw_take_stance(body, at, &next)) {
        pose_copy(at, &next);
        return SLIDE_MOVED;
    }
    // Ground is never left for a slope that would send the body back: it would come again, and so shake for ever.
    const double run = v3_length(move);
    const bool is_climbing = next.base.y > at->base.y || next.touches.deepest < TOUCH_GAP;
    const rw_vec3 slip = rw_keep_to_ground(body, at, &next, run);
    const rw_vec3 shift = v3_horizontal(v3_sub(next.base, at->base));
    if (is_climbing && undoes(slip, move, shift)) {
        // A long stride may have passed over a way that is clear.
        return run > body->radius / 11 ? ground_stride(body, at, v3_scale(move, 0.5)) : SLIDE_BLOCKED;
    }
    if (v3_dot(shift, move) < SWEEP_SKIN * run) {
        return SLIDE_BLOCKED;
    }
    pose_copy(at, &next);
    return SLIDE_MOVED;
}

static slide_result foot_stride(const body_measures *body, pose *at, rw_vec3 move)
{
    const int hits = body->log->count;
    const slide_result result = ground_stride(body, at, move);
    if (result != SLIDE_MOVED) {
        body->log->count = hits; // what a stride meets that is not made has not been hit
    }
    return result;
}

static slide_result wheel_stride(const body_measures *body, pose *at, rw_vec3 move)
{
    pose next;
    pose_copy(&next, at);
    const rw_vec3 allowed = rw_clear_of_kerbs(body, at, move);
    const bool gains = v3_dot(allowed, move) > SWEEP_SKIN * v3_length(move);
    const slide_result result = gains ? foot_stride(body, &next, allowed) : SLIDE_BLOCKED;
    if (result != SLIDE_MOVED) {
        return result;
    }
    if (next.stance == STANCE_AIRBORNE || rw_runs_into_kerb(body, at, &next) ||
        v3_dot(v3_sub(next.base, at->base), move) <= 0) {
        return SLIDE_BLOCKED;
    }
    pose_copy(at, &next);
    return SLIDE_MOVED;
}

static bool air_stride(const body_measures *body, pose *at, fall_speeds *speeds, walk_tick piece)
{
    pose next;
    const slide_result across = rw_slide(body, SLIDE_AIR, at, piece.move, &next);
    if (across == SLIDE_MOVED) {
        next.stance = STANCE_AIRBORNE;
        next.footing = at->footing;
        pose_copy(at, &next);
        rw_log_touches(body->log, &at->touches);
    }
    const double first_speed = speeds->vertical;
    speeds->vertical = greater(first_speed - piece.gravity * piece.seconds, lesser(first_speed, piece.terminal));
    const double rise = ((first_speed + speeds->vertical) / 2 - piece.lift) * piece.seconds;
    const double start = at->base.y;
    if (rise > 0) {
        const bool flew = rw_fly(body, at, v3(0, rise, 0));
        rw_assign_roles(body, at, at);
        if (at->base.y - start < rise / 2) {
            speeds->vertical = lesser(speeds->vertical, piece.lift); // a bump of the head
        }
        return flew && across != SLIDE_FAILED;
    }
    next.base = at->base;
    sink(body, at, &next, -rise, HUGE_VAL);
    pose_copy(at, &next);
    if (at->stance != STANCE_AIRBORNE) {
        // By the height at which it lands, so that the length of the tick does not matter.
        const double relative = first_speed - piece.lift;
        const double square = relative * relative + 2 * piece.gravity * (start - at->base.y);
        *speeds = (fall_speeds){.landing = lesser(sqrt(greater(square, 0)), fabs(speeds->vertical - piece.lift))};
    }
    return across != SLIDE_FAILED;
}

bool rw_walk(const body_measures *body, pose *at, fall_speeds *speeds, walk_tick tick)
{
    // A long tick must not skip the top of a jump.
    static const double LONGEST_PART = 0.04;
    const int by_distance = count_strides(body, tick.move);
    const int by_time = at->stance == STANCE_AIRBORNE ? 1 + (int)(tick.seconds / LONGEST_PART) : 1;
    const int count = by_distance > by_time ? by_distance : by_time;
    if (count > 1) {
        tick.move = v3_scale(tick.move, 1.0 / count);
        tick.seconds /= count;
    }
    bool whole = true;
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            rw_log_touches(body->log, &at->touches);
        }
        if (at->stance == STANCE_AIRBORNE) {
            whole &= air_stride(body, at, speeds, tick);
            continue;
        }
        const slide_result result =
            body->has_wheels ? wheel_stride(body, at, tick.move) : foot_stride(body, at, tick.move);
        if (result != SLIDE_MOVED) {
            return whole && result == SLIDE_BLOCKED;
        }
    }
    return whole;
}
