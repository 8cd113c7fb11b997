#include "escort.h"
#include "analysis/floor.h"
#include "analysis/landing.h"
#include "analysis/opening/spot.h"
#include <stdio.h>

enum { LONGEST_FALL = 20 * TICKS_PER_SECOND, MAX_PLANS = 8 };

// For the turn on arriving: the share of what is left in each tick, and the degrees at which it ends.
static const double TURN_SHARE = 0.03;
static const double LEAST_TURN = 1;

void escort_begin(escort *self, const scene *open, const char *words)
{
    report out = {.path = open->path};
    escort_stop(self);
    self->stage = find_goal(&open->named, &open->source, words, &self->to.end, &out) ? ESCORT_LANDING : ESCORT_FAILED;
    if (self->stage == ESCORT_FAILED) {
        say("%s", out.error);
    }
}

void escort_begin_or_jump(escort *self, const destination *to)
{
    escort_stop(self);
    self->stage = ESCORT_LANDING;
    self->to = *to;
    self->may_jump = true;
}

static void give_up(escort *self, const char *why)
{
    snprintf(self->message, sizeof self->message, "no route to %s: %s", self->to.end.name, why);
    self->stage = ESCORT_NO_ROUTE;
}

static void await_landing(escort *self, const scene *open)
{
    const player *visitor = &open->visitor;
    if (visitor->body.mode != RW_MODE_WALK || visitor->speed < 0.01) {
        give_up(self, "the body is not walking");
    } else if (self->plans == MAX_PLANS) {
        give_up(self, "something keeps getting in the way");
    } else if (rw_walker_state(visitor->walker).grounded) {
        self->plans++;
        self->stage = ESCORT_PLANNING;
        errand_start_route(&self->planning, open, &self->to.end);
    } else if (self->waited++ == LONGEST_FALL) {
        give_up(self, "the body has nothing to stand on");
    }
}

static void take_plan(escort *self)
{
    errand *planning = &self->planning;
    self->walking.route = planning->route;
    planning->route = NULL;
    self->stage = ESCORT_WALKING;
    if (!self->walking.route) {
        const bool is_shortened = self->may_jump && strstr(planning->out.error, "no route");
        snprintf(self->message, sizeof self->message, "%s",
                 is_shortened ? strstr(planning->out.error, "no route") : planning->out.error);
        self->stage = planning->has_no_route ? ESCORT_NO_ROUTE : ESCORT_FAILED;
    }
    errand_clear(planning);
}

// That of a finding, or the most open way from where the eye is.
static viewpoint view_to_take(const escort *self, const scene *open, rw_vec3 eye)
{
    const start_site where = {&open->colliders[COLLIDER_BLOCKING], &open->named, &open->doors, open->focus,
                              body_settings(open->visitor.asked, RW_MODE_WALK)};
    spot judged = {.yaw = open->visitor.now.yaw};
    judge_spot(&where, feet_below(eye, where.body), &judged);
    return self->to.has_view ? self->to.view : (viewpoint){eye, judged.yaw, 0};
}

// By this share of what is left. Returns the degrees that were left.
static double turn_towards(viewpoint view, const player *visitor, double share, tick_input *next)
{
    const double left = remainder(view.yaw - visitor->now.yaw, 360);
    next->turn = share * left;
    next->tilt = share * (view.pitch - visitor->now.pitch);
    return fabs(left) + fabs(view.pitch - visitor->now.pitch);
}

static void jump(escort *self, const scene *open, tick_input *next)
{
    const player *visitor = &open->visitor;
    rw_vec3 eye;
    next->teleports = find_landing(&open->colliders[COLLIDER_BLOCKING], &open->named, open->focus,
                                   body_settings(visitor->asked, RW_MODE_WALK), &self->to.end, &eye);
    if (next->teleports) {
        next->destination = v3_add(eye, visitor->start.origin);
        turn_towards(view_to_take(self, open, eye), visitor, 1, next);
    }
    const size_t length = strlen(self->message);
    snprintf(self->message + length, sizeof self->message - length,
             next->teleports ? "; so you have jumped there" : "; and it has nowhere to stand");
    self->stage = ESCORT_NONE;
}

bool escort_input(escort *self, const scene *open, tick_input *next)
{
    *next = (tick_input){0};
    if (self->stage == ESCORT_LANDING) {
        await_landing(self, open);
    }
    if (self->stage == ESCORT_PLANNING && errand_wait(&self->planning, 0)) {
        take_plan(self);
    }
    const rw_route_stage stage =
        self->stage == ESCORT_WALKING ? guide_input(&self->walking, &open->visitor, next) : RW_ROUTE_UNDER_WAY;
    if (stage != RW_ROUTE_UNDER_WAY) {
        guide_stop(&self->walking);
        self->stage = stage == RW_ROUTE_LOST ? ESCORT_LANDING : ESCORT_NONE;
    }
    if (stage == RW_ROUTE_ARRIVED && self->may_jump) {
        self->to.view = view_to_take(self, open, open->visitor.now.eye);
        self->stage = ESCORT_TURNING;
    }
    if (self->stage == ESCORT_TURNING) {
        *next = (tick_input){0};
        self->stage =
            turn_towards(self->to.view, &open->visitor, TURN_SHARE, next) > LEAST_TURN ? ESCORT_TURNING : ESCORT_NONE;
        return true;
    }
    if (self->stage == ESCORT_NO_ROUTE || self->stage == ESCORT_FAILED) {
        if (self->may_jump) {
            jump(self, open, next);
        }
        say("%s", self->message);
        return self->may_jump;
    }
    return self->stage == ESCORT_LANDING || self->stage == ESCORT_WALKING;
}

void escort_stop(escort *self)
{
    errand_clear(&self->planning);
    guide_stop(&self->walking);
    *self = (escort){0};
}
