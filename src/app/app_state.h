// What the frame function works on. Only its own three files see this: app.c for the frame, scenes.c for which model is
// open, and ticks.c for time.
#ifndef APP_APP_STATE_H
#define APP_APP_STATE_H

#include "app.h"
#include "escort.h"
#include "load.h"
#include "outputs.h"
#include "painter.h"
#include "sim/pacing.h"
#include "watch.h"

struct app {
    const options *chosen;
    replay script;
    run_outputs outputs;
    bytes blank_page; // if one is to be written

    load *loading; // null unless a load is under way
    bool is_reloading;
    uint64_t loading_stamp;
    scene *open;         // null before the first model
    model_options given; // that it was opened with
    watch watching;

    escort going;
    errand surveying;
    painter drawing;
    hud panels;
    screen_mode screen;
    char title[MESSAGE_SIZE];
    shell_line copied;

    pacing clock;
    tick_input pending; // from the panels and the pointer, for the next tick
    key_set held;       // in the last tick
    double step_seconds;
    viewpoint drawn_from;
    double settles_at; // the time from which the picture counts as still
    bool is_unsettled; // the last one was drawn in a hurry
    bool needs_drawing, was_idle;
    bool is_refused; // the model that was asked for could not be opened, and none has been since
    bool is_over, has_failed, is_cut_short;
};

bool start_loading(app *self, const model_options *given, bool is_reloading);
// Takes what was dropped, starts a reload that is due, and enters a scene that is ready.
void follow_files(app *self, const frame_input *input);
// Stops all that reads the scene in the background.
void stop_background(app *self);
// Does the hiding and showing that a tick asks for.
void change_hidden(app *self, const tick_input *input);

void run_ticks(app *self, const frame_input *input, int count);
void save_numbered_screenshot(app *self, const frame_input *input);

#endif
