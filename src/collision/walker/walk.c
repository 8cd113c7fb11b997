// Walking, a stride at a time: along the ground, or through the air first across and then up or down.
#include "ground.h"
#include "motion.h"
#include "slide.h"

// Sets the touches, roles and stance of a pose that has only its base.
static bool arrive(const body_measures *body, const pose *from, pose *at)
{
    body_touches(body, at->base, 0, &at->touches);
    rw_assign_roles(body, from, at);
    return rw_take_stance(body, from, at);
}

// Lowers the body until something bears it, slipping off what is too steep by up to `max_drift`.
static void sink(const body_measures *body, const pose *from, pose *at, double depth, double max_drift)
{
    const rw_vec3 start = at->base;
    while (true) {
        const rw_hit hit = body_sweep(body, at->base, v3(0, -depth, 0));
        at->base.y -= hit.fraction * depth;
        depth -= hit.fraction * depth;
        // A sweep lets a near-upright face come a skin deeper, which would add up over many short drops.
        if (arrive(body, from, at) || (!hit.blocked && at->touches.deepest >= -CLEAR_SLACK)) {
            return;
        }
        rw_log_touches(body->log, &at->touches);
        const double slip = clamped(depth, MIN_SLIP, body->stride / 2);
        pose next;
        const bool moved = rw_slide(body, SLIDE_FREE, at, v3(0, -slip, 0), &next) == SLIDE_MOVED;
        const rw_vec3 shift = moved ? v3_sub(next.base, at->base) : v3(0, 0, 0);
        if (-shift.y <= body->max_rise * v3_length(v3_horizontal(shift))) {
            at->stance = STANCE_WEDGED;
            at->footing = v3_raised(at->base, -body->radius);
            at->footing_normal = v3(0, 1, 0);
            return;
        }
        if (v3_length(v3_horizontal(v3_sub(next.base, start))) > max_drift) {
            return;
        }
        at->base = next.base;
        depth = greater(depth - slip, 0);
    }
}

void rw_keep_to_ground(const body_measures *body, const pose *from, pose *at, double run)
{
    if (rw_take_stance(body, from, at)) {
        return;
    }
    const double to_step = at->base.y - body->radius - (from->footing.y - body->step_height);
    const double depth = greater(to_step, greater(at->base.y - from->base.y, 0) + run * body->max_rise);
    pose lowered;
    lowered.base = at->base;
    sink(body, from, &lowered, depth + STEP_ROUNDING, from->stance == STANCE_WEDGED ? HUGE_VAL : MAX_STEP_DRIFT);
    if (lowered.stance != STANCE_AIRBORNE) {
        pose_copy(at, &lowered);
    }
}

static slide_result ground_stride(const body_measures *body, pose *at, rw_vec3 move)
{
    const pose *start = at;
    pose lifted;
    if (at->stance == STANCE_WEDGED) {
        // There is no ground to follow, so go up, across and down.
        const double lift = lesser(v3_length(move) * body->max_rise, body->stride / 2);
        if (rw_slide(body, SLIDE_FREE, at, v3(0, lift, 0), &lifted) == SLIDE_MOVED) {
            rw_assign_roles(body, at, &lifted);
            lifted.stance = at->stance;
            lifted.footing = at->footing;
            lifted.footing_normal = at->footing_normal;
            start = &lifted;
        }
    }
    pose next;
    const slide_result result = rw_slide(body, SLIDE_GROUND, start, move, &next);
    if (result != SLIDE_MOVED) {
        return result;
    }
    const double run = v3_length(move);
    rw_keep_to_ground(body, at, &next, run);
    if (v3_dot(v3_sub(next.base, at->base), move) < lesser(SWEEP_SKIN, MIN_GAIN * run) * run) {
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
    speeds->vertical = greater(first_speed - piece.gravity * piece.seconds, lesser(first_speed, -RW_TERMINAL_SPEED));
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
    const int by_distance = count_strides(body, v3_length(tick.move));
    const int by_time = at->stance == STANCE_AIRBORNE ? 1 + (int)(tick.seconds / LONGEST_PART) : 1;
    const int count = by_distance > by_time ? by_distance : by_time;
    const walk_tick piece =
        count == 1 ? tick
                   : (walk_tick){v3_scale(tick.move, 1.0 / count), tick.seconds / count, tick.gravity, tick.lift};
    bool whole = true;
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            rw_log_touches(body->log, &at->touches);
        }
        if (at->stance == STANCE_AIRBORNE) {
            whole &= air_stride(body, at, speeds, piece);
            continue;
        }
        const slide_result result = ground_stride(body, at, piece.move);
        if (result != SLIDE_MOVED) {
            return whole && result == SLIDE_BLOCKED;
        }
    }
    return whole;
}
