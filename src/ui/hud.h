// All that is drawn over the model: which panels are open, what the pointer does with them, and the status line.
#ifndef UI_HUD_H
#define UI_HUD_H

#include "base/report.h"
#include "live_plan.h"
#include "overlay.h"
#include "user_input.h"

// Zeroed, everything is closed.
typedef struct {
    bool shows_help, shows_overlay, shows_plan, shows_survey;
    bool skips_inside_check;
    char message[MESSAGE_SIZE];
    double message_seconds; // that it has left
    live_plan plan;
    const survey *surveyed; // null unless it is shown and ready
    bool has_changed;       // since its owner last cleared this
} hud;

// Shows it for some seconds. An empty one clears the last.
void hud_say(hud *self, const char *message);
void hud_pass_time(hud *self, double seconds);

void hud_obey(hud *self, const actions *asked);

// Pans and zooms the open plan, and adds to `next` what the pointer asks of the player.
void hud_take_pointer(hud *self, const pointer_input *pointer, pixel_size size, const player *visitor,
                      tick_input *next);

typedef struct {
    overlay_facts facts; // with no visitor before a model is open
    viewpoint view;
    const projection *lens;
    const rw_vec2 *pointer; // may be null
    bool is_bare;           // without the status line, the message and the small plan
} hud_frame;

void hud_draw(const hud *self, canvas *sheet, const hud_frame *frame);

#endif
