#include "escort.h"

enum { LONGEST_FALL = 20 * TICKS_PER_SECOND, MAX_PLANS = 8 };

void escort_begin(escort *self, const scene *open, const char *words)
{
    report out = {.path = open->path};
    escort_stop(self);
    self->stage = find_goal(&open->named, &open->source, words, &self->end, &out) ? ESCORT_LANDING : ESCORT_FAILED;
    if (self->stage == ESCORT_FAILED) {
        say("%s", out.error);
    }
}

static void give_up(escort *self, const char *why)
{
    say("no route to %s: %s", self->end.name, why);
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
        errand_start_route(&self->planning, open, &self->end);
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
        say("%s", planning->out.error);
        self->stage = planning->has_no_route ? ESCORT_NO_ROUTE : ESCORT_FAILED;
    }
    errand_clear(planning);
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
    return self->stage == ESCORT_LANDING || self->stage == ESCORT_WALKING;
}

void escort_stop(escort *self)
{
    errand_clear(&self->planning);
    guide_stop(&self->walking);
    *self = (escort){0};
}
