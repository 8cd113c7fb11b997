// What the user has done since the last frame. An end adds events as they come, so that none is lost between ticks.
#ifndef UI_USER_INPUT_H
#define UI_USER_INPUT_H

#include "base/path.h"
#include "sim/keys.h"

#include <roomwalk/shapes2d.h>

typedef struct {
    rw_vec2 at, dragged_from; // in pixels of the picture; the same unless it was dragged
    rw_vec2 drag;             // in the window's units, which do not depend on its pixels
    double wheel;
    bool has_clicked, has_moved;
} pointer_input;

// Zeroed, it is nothing.
typedef struct {
    key_set down;
    uint8_t presses[KEY_COUNT]; // that no tick has had yet
    key_set last_tick;
    pointer_input pointer;
    char dropped[PATH_SIZE]; // a file to open
} user_input;

void input_press(user_input *user, key which);
void input_release(user_input *user, key which);

// The keys for the next tick: those that are down, and one press of each that was tapped.
key_set input_next_keys(user_input *user);

// Whether a key that does something is down or waiting for a tick.
bool input_has_keys(const user_input *user);

#endif
