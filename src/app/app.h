// The whole program as one function that is called for each frame, and never blocks. An end (the window, --headless
// or the browser) only gathers input, calls it, shows the picture, and decides how long to wait.
#ifndef APP_APP_H
#define APP_APP_H

#include "options.h"
#include "render/target.h"
#include "ui/user_input.h"

typedef enum { SCREEN_WINDOWED, SCREEN_TUTORIAL, SCREEN_DESKTOP } screen_mode;

static const pixel_size TUTORIAL_SIZE = {640, 480};

// What to draw at, in a window of this size.
static inline pixel_size picture_size(screen_mode mode, pixel_size window)
{
    return mode == SCREEN_TUTORIAL ? TUTORIAL_SIZE : window;
}

// What an end knows at the start of a frame.
typedef struct {
    double now;       // in seconds
    user_input *user; // the frame takes what it uses out of it
    pixel_size size;  // of the window
    double scale;     // of the display
    double density;   // pixels to one of the pointer's units; zero if there is no pointer
    bool is_in_page;  // which cannot quit, and may be on a phone
    bool has_opengl;  // a context is current
    bool is_visible;
    bool is_damaged;      // the last picture is no longer on the screen
    double frame_seconds; // that the last picture took
} frame_input;

// What the end is to do about it.
typedef struct {
    bool is_over;
    bool is_idle;          // nothing will change before the user does something
    bool awaits_model;     // nothing will change before the load ends
    const target *picture; // a new one to show, or null
    const char *title;     // null while there is nothing to open a window for
    screen_mode screen;
    bool needs_pointer;  // it must not be captured
    bool shows_list;     // which takes the arrow keys and what is typed
    const char *message; // that is on the screen
    const char *copied;  // for the clipboard, or null
} frame_result;

typedef struct app app;

// Reads the replay, opens the outputs and starts the load. With --headless, ticks run as fast as they can and nothing
// is drawn before the end. The options must outlive it. Says why if it fails, and returns null.
app *app_create(const options *chosen);

frame_result app_frame(app *self, const frame_input *input);

// Adds the options that bring back the view. False if no model is open.
bool app_write_view(const app *self, shell_line *line);

// Waits up to `seconds` for a load or a route, for an end that may block. True once there is none to wait for.
bool app_await(app *self, double seconds);

// Takes the screenshot, saves the outputs, and lets go of the OpenGL context. Returns the exit status.
int app_finish(app *self, const frame_input *input);

// Discards the outputs that were not saved.
void app_destroy(app *self);

#endif
