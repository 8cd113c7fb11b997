// All that is drawn over the model: which panels are open, what keys and the pointer do with them, and the status line.
#ifndef UI_HUD_H
#define UI_HUD_H

#include "go_list.h"
#include "live_plan.h"
#include "overlay.h"
#include "selection.h"
#include "tape_view.h"
#include "user_input.h"

// Zeroed, everything is closed.
typedef struct {
    bool shows_help, shows_overlay, shows_plan, shows_survey, shows_tape;
    bool skips_inside_check;
    char message[MESSAGE_SIZE];
    double message_seconds; // that it has left
    live_plan plan;
    go_list going;
    bool skips_character; // that of the key which opened the list
    selection selected;
    tape_points tape;
    const survey *surveyed; // null unless it is ready
    bool has_changed;       // since its owner last cleared this
} hud;

// Shows it for some seconds. An empty one clears the last.
void hud_say(hud *self, const char *message);
void hud_pass_time(hud *self, double seconds);
void hud_obey(hud *self, const actions *asked);
// Lets go of all that is of one model. What is open stays open.
void hud_leave_scene(hud *self);
// For another version of the same model: keeps the selection, the tape and the plan's zoom.
void hud_change_scene(hud *self, const scene *old, const scene *open);

// The survey, if its colours are to be shown.
static inline const survey *hud_shown_survey(const hud *self)
{
    return self->shows_survey ? self->surveyed : NULL;
}

// What the user asks of the program through the panels. Zeroed, nothing.
typedef struct {
    tick_input next; // for the next tick
    bool copies_view;
    bool has_destination;
    destination chosen;
} wishes;

// Where the panels take their input. There is no scene before the first model is open.
typedef struct {
    const scene *open;
    pixel_size size; // of the picture
    double fov;
    bool is_replaying; // so the user can only quit
    bool may_quit;
    const go_list_layout *list;
} hud_setting;

// Takes the key events, as far as it can before the next tick, and what the pointer has done.
void hud_take_input(hud *self, user_input *user, const hud_setting *setting, wishes *asked);

typedef struct {
    overlay_facts facts; // with no scene before a model is open
    viewpoint view;
    const projection *lens;
    const pointer_input *pointer; // may be null
    go_list_layout *list;         // for drawing to fill in
    bool is_bare;                 // without the status line, the message and the small plan
} hud_frame;

void hud_draw(const hud *self, canvas *sheet, const hud_frame *frame);

#endif
