#include "legs.h"
#include "collision/walker/ground.h"

// Of a tick's full length. A body that gains less is creeping along a wall to no purpose.
static const double LEAST_GAIN = 0.03;
// A fall is followed in ticks this long, and for no longer than this many seconds.
static const double FALLING_TICK = 0.04;
static const double LONGEST_FLIGHT = 30;

static bool is_over(const leg *which, bool is_grounded, const leg_progress *done, bool has_stalled)
{
    if (which->kind == LEG_WALK) {
        return has_stalled || !is_grounded;
    }
    if (done->has_flown) {
        return is_grounded;
    }
    return which->kind == LEG_DROP ? has_stalled : done->ticks > 0;
}

bool rw_leg_intent(const leg *which, pace how, rw_vec3 feet, bool is_grounded, leg_progress *done, rw_intent *intent)
{
    const rw_vec3 left = v3_horizontal(v3_sub(which->aim, feet));
    const double distance = v3_length(left);
    const double longest = how.speed * how.seconds;
    const bool has_stalled =
        distance < ARRIVED ||
        (done->ticks > 0 && done->distance - distance < LEAST_GAIN * lesser(longest, done->distance));
    done->has_flown |= !is_grounded;
    *intent = (rw_intent){.jump = false};
    if (is_over(which, is_grounded, done, has_stalled) ||
        (done->has_flown && done->ticks * how.seconds > 4 * LONGEST_FLIGHT)) {
        return false;
    }
    if (distance >= ARRIVED && !(which->kind == LEG_DROP && done->has_flown)) {
        intent->velocity = v3_scale(left, lesser(longest, distance) / (distance * how.seconds));
    }
    intent->jump = which->kind == LEG_JUMP && done->ticks == 0;
    done->ticks++;
    done->distance = distance;
    return true;
}

void rw_scout_begin(rw_walker *scout, const rw_world *world, rw_settings body, double height)
{
    *scout = (rw_walker){.body = {.view = {.world = world, .moves_seen = world->move_count}, .log = &scout->log}};
    body.keeps_falling = true;
    rw_apply_settings(scout, body);
    scout->body.length = height - 2 * body.radius;
}

void rw_scout_stand(rw_walker *scout, const stand *where)
{
    pose *at = &scout->safe;
    at->base = scout->base = where->base;
    at->footing = where->footing;
    at->footing_normal = where->footing_normal;
    at->stance = where->stance;
    body_touches(&scout->body, at->base, GROUND_DEPTH, &at->touches);
    rw_assign_roles(&scout->body, at, at);
    if (at->stance == STANCE_STANDING && at->support < 0) {
        at->stance = STANCE_WEDGED;
    }
    scout->speeds = (fall_speeds){0};
    scout->futile_move = v3(0, 0, 0);
}

void rw_scout_copy(rw_walker *scout, const rw_walker *other)
{
    pose_copy(&scout->safe, &other->safe);
    scout->base = other->base;
    scout->body.length = other->body.length;
    scout->speeds = other->speeds;
    scout->futile_move = v3(0, 0, 0);
}

bool rw_scout_settle(rw_walker *scout, double lowest)
{
    const pose *at = &scout->safe;
    for (int tick = 0; at->stance == STANCE_AIRBORNE && at->base.y > lowest && tick * FALLING_TICK < LONGEST_FLIGHT;
         tick++) {
        rw_walker_step(scout, (rw_intent){.jump = false}, FALLING_TICK);
    }
    return at->stance != STANCE_AIRBORNE;
}

// On a face it stands well at any slope. Over an edge, only while the edge is under the middle of the foot.
static bool stands_well(const rw_walker *scout)
{
    const touch *ground = ground_of(&scout->safe);
    return ground && (ground->normal.y > scout->body.crest_tilt.y ||
                      ground->normal.y * ground->normal.y > (double)ground->level - 0.01);
}

leg_outcome rw_scout_go(rw_walker *scout, leg which, pace how, double lowest)
{
    const pose *at = &scout->safe;
    const rw_vec3 start = at->base;
    const rw_vec3 way = v3_unit(v3_horizontal(v3_sub(which.aim, start)));
    leg_outcome outcome = {.firm = stand_of(scout)};
    leg_progress done = {0};
    bool is_straight = true;
    rw_intent intent;
    while (at->base.y > lowest && rw_leg_intent(&which, how, at->base, at->stance != STANCE_AIRBORNE, &done, &intent)) {
        const rw_vec3 meant = v3_along(at->base, intent.velocity, how.seconds);
        rw_walker_step(scout, intent, how.seconds);
        if (is_straight && at->stance != STANCE_AIRBORNE) {
            outcome.straight = v3_dot(v3_sub(at->base, start), way);
        }
        is_straight = is_straight && v3_square(v3_horizontal(v3_sub(at->base, meant))) < ARRIVED * ARRIVED;
        if (!done.has_flown && stands_well(scout)) {
            outcome.firm = stand_of(scout);
        }
    }
    outcome.has_flown = done.has_flown;
    outcome.has_arrived = at->stance != STANCE_AIRBORNE && distance_in_plan(at->base, which.aim) < ARRIVED;
    return outcome;
}
