#include "errand.h"
#include "analysis/floor.h"
#include "analysis/journey.h"
#include "platform/clock.h"
#include "progress.h"
#include <stdio.h>

static void find_route(void *context)
{
    errand *self = context;
    self->route = plan_journey(&self->where, &self->end, &self->has_no_route);
}

static void make_survey(void *context)
{
    errand *self = context;
    survey_create(&self->where, &self->result);
}

static void prepare(errand *self, const scene *open, rw_vec3 feet)
{
    errand_clear(self);
    const player *visitor = &open->visitor;
    self->out.path = open->path;
    self->where = (site){&open->source,  open->colliders, &open->named, &open->doors, open->focus,
                         visitor->asked, visitor->speed,  feet,         &self->out,   0};
    self->is_started = true;
    self->started = seconds_now();
}

void errand_start_route(errand *self, const scene *open, const goal *end)
{
    prepare(self, open, rw_walker_state(open->visitor.walker).body.feet);
    self->end = *end;
    if (end->kind == GOAL_POINT) {
        self->where.least_range = 2 * v3_distance(end->point, self->where.feet);
    }
    task_start(&self->job, find_route, self);
}

void errand_start_survey(errand *self, const scene *open)
{
    const player_start *start = &open->visitor.start;
    prepare(self, open, feet_below(start->view.eye, body_settings(start->body, start->mode)));
    task_start(&self->job, make_survey, self);
}

bool errand_progress(const errand *self, char words[MESSAGE_SIZE])
{
    snprintf(words, MESSAGE_SIZE, "exploring: %d m2", (int)self->out.percent);
    return self->is_started && !self->is_done && seconds_now() - self->started > PATIENCE;
}

bool errand_wait(errand *self, double seconds)
{
    char words[MESSAGE_SIZE];
    self->is_done = self->is_started && task_wait(&self->job, seconds);
    show_progress(errand_progress(self, words) ? words : NULL, &self->has_shown_progress);
    return self->is_done;
}

void errand_clear(errand *self)
{
    self->out.is_cancelled = true;
    task_finish(&self->job);
    rw_route_destroy(self->route);
    survey_free(&self->result);
    *self = (errand){0};
}
