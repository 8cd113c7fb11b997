#include "hud.h"
#include "key_help.h"
#include "survey_view.h"

#include <stdio.h>

static const double MESSAGE_SECONDS = 7;
static const double DEGREES_PER_PIXEL = 0.15;
static const double WHEEL_FACTOR = 1.25;
static const double LEAST_SPEED = 0.01;
static const packed_colour MESSAGE_INK = {{255, 224, 130, 255}};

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
    if (asks_for(asked, COMMAND_TOGGLE_PLAN)) {
        self->shows_plan = !self->shows_plan;
        self->plan.zoom = 0;
        self->plan.pan = (rw_vec2){0, 0};
        hud_say(self, "");
    }
    self->has_changed |= asked->commands != 0;
}

static void point_at_plan(hud *self, const pointer_input *pointer, pixel_size size, const player *visitor,
                          tick_input *next)
{
    live_plan_move(&self->plan, size, pointer->dragged_from, pointer->at, pointer->wheel * log2(WHEEL_FACTOR));
    if (pointer->has_clicked) {
        const rw_vec2 point = plan_point_at(live_plan_window(&self->plan, size), pointer->at);
        const char *why_not = live_plan_visit(&self->plan, visitor, point, &next->destination);
        next->teleports = !why_not;
        hud_say(self, why_not ? why_not : "");
    }
    self->has_changed |= pointer->has_moved || pointer->wheel != 0;
}

void hud_take_pointer(hud *self, const pointer_input *pointer, pixel_size size, const player *visitor, tick_input *next)
{
    if (self->shows_plan) {
        point_at_plan(self, pointer, size, visitor, next);
        return;
    }
    next->turn += pointer->drag.x * DEGREES_PER_PIXEL;
    next->tilt -= pointer->drag.y * DEGREES_PER_PIXEL;
    if (pointer->wheel != 0) {
        const double speed = next->speed > 0 ? next->speed : visitor->speed;
        next->speed = clamped(speed * pow(WHEEL_FACTOR, pointer->wheel), LEAST_SPEED, MAX_SPEED);
    }
}

static void draw_help(canvas *sheet)
{
    enum { WIDTH = 416, SECOND_COLUMN = 126 };
    const double unit = sheet->unit;
    const double height = (CONTROL_COUNT * LINE_HEIGHT + 3 * MARGIN) * unit;
    const rw_vec2 corner = {greater((sheet->size.width - WIDTH * unit) / 2, 0),
                            greater((sheet->size.height - height) / 2, 0)};
    canvas_rectangle(sheet, (rectangle){corner, {corner.x + WIDTH * unit, corner.y + height}}, PANEL);
    for (int i = 0; i < CONTROL_COUNT; i++) {
        const double y = corner.y + (2 * MARGIN + i * LINE_HEIGHT) * unit;
        canvas_text(sheet, (rw_vec2){corner.x + 2 * MARGIN * unit, y}, CONTROLS[i].keys, INK);
        canvas_text(sheet, (rw_vec2){corner.x + (2 * MARGIN + SECOND_COLUMN) * unit, y}, CONTROLS[i].action, DIM_INK);
    }
}

static void draw_status(const hud *self, canvas *sheet, const player *visitor)
{
    rw_vec2 corner = {MARGIN * sheet->unit, sheet->size.height - MARGIN * sheet->unit};
    if (visitor) {
        char status[128];
        const body_kind kind = visitor->asked.kind;
        if (self->shows_plan) {
            snprintf(status, sizeof status, "click: go there   I: inside check is %s   M: close   F1: keys",
                     self->skips_inside_check ? "off" : "on");
        } else {
            snprintf(status, sizeof status, "%s%s%s   %.3g m/s   F1: keys", MODE_NAMES[visitor->body.mode],
                     kind == BODY_PERSON ? "" : "   ", kind == BODY_PERSON ? "" : BODY_NAMES[kind], visitor->speed);
        }
        corner.y = canvas_label(sheet, corner, status, INK) - MARGIN * sheet->unit;
    }
    const finding *ahead = visitor && self->surveyed ? finding_in_view(self->surveyed, visitor->now) : NULL;
    if (ahead) {
        corner.y = canvas_label(sheet, corner, ahead->text, INK) - MARGIN * sheet->unit;
    }
    if (self->message[0]) {
        canvas_label(sheet, corner, self->message, MESSAGE_INK);
    }
}

static void draw_large_plan(const hud *self, canvas *sheet, const hud_frame *frame)
{
    const plan_window window = live_plan_window(&self->plan, sheet->size);
    plan_probe probe = {{{0, 0}, frame->facts.visitor->body.radius}, !self->skips_inside_check};
    if (frame->pointer) {
        probe.circle.centre = plan_point_at(window, *frame->pointer);
    }
    plan_draw_large(sheet, &self->plan.shown, self->surveyed, window, frame->view, frame->pointer ? &probe : NULL);
}

void hud_draw(const hud *self, canvas *sheet, const hud_frame *frame)
{
    const player *visitor = frame->facts.visitor;
    if (visitor && self->shows_plan) {
        draw_large_plan(self, sheet, frame);
    } else if (visitor) {
        if (self->shows_overlay) {
            overlay_draw(sheet, frame->lens, &frame->facts);
        }
        if (!frame->is_bare) {
            plan_draw_small(sheet, &self->plan.shown, self->surveyed, frame->view, standing_height(visitor->asked));
        }
    }
    if (self->shows_help) {
        draw_help(sheet);
    }
    if (!frame->is_bare) {
        draw_status(self, sheet, visitor);
    }
}
