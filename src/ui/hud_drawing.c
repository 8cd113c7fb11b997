// Lays the panels out: the status line and messages from the bottom up, and the tools from the top down.
#include "hud.h"
#include "key_help.h"
#include "panel.h"
#include "survey_view.h"
#include <stdio.h>

static const rw_vec2 BOTTOM_LEFT = {0, 1};

static void draw_help(canvas *sheet)
{
    panel rows = {.stresses_names = true};
    for (const control_help *next = CONTROLS; next < CONTROLS + CONTROL_COUNT; next++) {
        if (*next->group) {
            panel_add(&rows, ROW_HEADING, "", "%s", next->group);
        }
        panel_add(&rows, ROW_PLAIN, next->keys, "%s", next->action);
    }
    panel_draw(&rows, sheet, panel_space(sheet), (rw_vec2){0.5, 0.4});
}

static void write_status(const hud *self, const scene *open, char status[MESSAGE_SIZE])
{
    static const char GAP[] = "  \u00B7  ";
    const player *visitor = &open->visitor;
    const places *named = &open->named;
    const room *inside = self->shows_plan ? NULL : room_at(named, player_floor(visitor));
    char storey_name[PLACE_NAME_SIZE] = "";
    if (named->levels.count > 1 || named->levels.at[0].element != NONE) {
        name_level(named, &open->source, live_plan_level(&self->plan, open), storey_name);
    }
    const int used = snprintf(status, MESSAGE_SIZE, "%s%s%.300s%s", storey_name, storey_name[0] ? GAP : "",
                              inside ? element_label(&open->source, inside->element) : "", inside ? GAP : "");
    const body_kind kind = visitor->asked.kind;
    if (self->shows_plan) {
        snprintf(status + used, (size_t)(MESSAGE_SIZE - used),
                 "click: go there%s[ ]: storeys%sI: inside check is %s%sF1: keys", GAP, GAP,
                 self->skips_inside_check ? "off" : "on", GAP);
    } else {
        snprintf(status + used, (size_t)(MESSAGE_SIZE - used), "%s%s%s, %.3g m/s%sF1: keys",
                 MODE_NAMES[visitor->body.mode], kind == BODY_PERSON ? "" : ", ",
                 kind == BODY_PERSON ? "" : BODY_NAMES[kind], visitor->speed, GAP);
    }
}

// Returns the space that is left above.
static rectangle draw_status(const hud *self, canvas *sheet, const scene *open)
{
    rectangle space = panel_space(sheet);
    char status[MESSAGE_SIZE] = "";
    if (open) {
        write_status(self, open, status);
    }
    const finding *ahead = open && hud_shown_survey(self) ? finding_in_view(self->surveyed, open->visitor.now) : NULL;
    const char *lines[] = {status, ahead ? ahead->text : "", self->message};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (*lines[i]) {
            space.max.y =
                label_draw(sheet, space, BOTTOM_LEFT, lines[i] == self->message ? ROW_NOTICE : ROW_PLAIN, lines[i])
                    .min.y -
                sheet->unit;
        }
    }
    return space;
}

static void draw_large_plan(const hud *self, canvas *sheet, const hud_frame *frame)
{
    const plan_window window = live_plan_window(&self->plan, sheet->size);
    plan_probe probe = {{{0, 0}, frame->facts.shown->visitor.body.radius}, !self->skips_inside_check};
    if (frame->pointer) {
        probe.circle.centre = plan_point_at(window, frame->pointer->at);
    }
    plan_draw_large(sheet, &self->plan.shown, hud_shown_survey(self), window,
                    self->plan.storeys_up == 0 ? &frame->view : NULL, frame->pointer ? &probe : NULL);
}

static void draw_tools(const hud *self, canvas *sheet, rectangle space, const hud_frame *frame)
{
    const scene *open = frame->facts.shown;
    const double spacing = MARGIN * sheet->unit;
    if (frame->pointer && frame->pointer->is_captured) {
        canvas_disc(sheet, (rw_circle){{sheet->size.width / 2.0, sheet->size.height / 2.0}, sheet->unit}, INK);
    }
    if (self->shows_tape) {
        space.min.y = tape_draw(&self->tape, sheet, space, frame->lens, open).max.y + spacing;
    }
    if (self->shows_overlay) {
        space.min.y = overlay_draw(sheet, space, frame->lens, &frame->facts).max.y + spacing;
    }
    if (self->selected.is_made) {
        selection_draw(&self->selected, sheet, space, frame->lens, open);
    }
}

void hud_draw(const hud *self, canvas *sheet, const hud_frame *frame)
{
    const scene *open = frame->facts.shown;
    if (open && self->shows_plan) {
        draw_large_plan(self, sheet, frame);
    }
    const rectangle space = frame->is_bare ? panel_space(sheet) : draw_status(self, sheet, open);
    if (open && !self->shows_plan && !self->going.is_open) {
        draw_tools(self, sheet, space, frame);
    }
    if (open && !self->shows_plan && !frame->is_bare) {
        plan_draw_small(sheet, &self->plan.shown, hud_shown_survey(self), frame->view,
                        standing_height(open->visitor.asked));
    }
    if (open && self->going.is_open) {
        go_list_draw(&self->going, sheet, space, open, self->surveyed, frame->list);
    }
    if (self->shows_help) {
        draw_help(sheet);
    }
}
