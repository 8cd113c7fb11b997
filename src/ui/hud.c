#include "hud.h"

#include <stdio.h>

static const double MESSAGE_SECONDS = 7;

void hud_say(hud *self, const char *message)
{
    snprintf(self->message, sizeof self->message, "%s", message);
    self->message_seconds = MESSAGE_SECONDS;
    self->has_changed = true;
}

void hud_pass_time(hud *self, double seconds)
{
    self->message_seconds -= seconds;
    if (self->message[0] && self->message_seconds < 0) {
        hud_say(self, "");
    }
}

void hud_obey(hud *self, const actions *asked)
{
    if (asks_for(asked, COMMAND_TOGGLE_HELP)) {
        self->shows_help = !self->shows_help;
    }
    if (asks_for(asked, COMMAND_TOGGLE_OVERLAY)) {
        self->shows_overlay = !self->shows_overlay;
    }
    if (asks_for(asked, COMMAND_TOGGLE_INSIDE_CHECK)) {
        self->skips_inside_check = !self->skips_inside_check;
    }
    if (asks_for(asked, COMMAND_TOGGLE_SURVEY)) {
        self->shows_survey = !self->shows_survey;
    }
    if (asks_for(asked, COMMAND_TOGGLE_TAPE)) {
        self->shows_tape = !self->shows_tape;
        self->tape = (tape_points){0};
    }
    if (asks_for(asked, COMMAND_TOGGLE_PLAN)) {
        self->shows_plan = !self->shows_plan;
        self->plan.zoom = 0;
        self->plan.storeys_up = 0;
        self->plan.pan = (rw_vec2){0, 0};
        hud_say(self, "");
    }
    self->has_changed |= asked->commands != 0;
}

void hud_leave_scene(hud *self)
{
    live_plan_clear(&self->plan);
    select_element(&self->selected, NULL, NONE);
    self->tape = (tape_points){0};
    self->going = (go_list){0};
}

void hud_change_scene(hud *self, const scene *old, const scene *open)
{
    live_plan_forget(&self->plan);
    const element *which = self->selected.is_made ? &old->source.elements.at[self->selected.element] : NULL;
    select_element(&self->selected, open, which ? scene_find_id(open, model_string(&old->source, which->id)) : NONE);
    for (int i = 0; i < self->tape.count; i++) {
        rw_vec3 *point = &self->tape.points[i].point;
        *point = v3_add(*point, v3_sub(old->source.placement.origin, open->source.placement.origin));
    }
    self->going.chosen = 0;
    self->has_changed = true;
}
