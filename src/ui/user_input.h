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
    bool is_captured; // and so points at the middle of the picture
} pointer_input;

// The pointer and its main button, from one frame to the next. Places are in the window's units.
typedef struct {
    rw_vec2 at, pressed_at;
    bool is_down, has_dragged;
} mouse_state;

typedef enum { EVENT_PRESS, EVENT_REPEAT, EVENT_RELEASE, EVENT_CHARACTER } event_kind;

typedef struct {
    event_kind kind;
    uint32_t value; // a key, or a character
    bool has_shift;
} key_event;

enum { MAX_EVENTS = 256 };

// Zeroed, it is nothing.
typedef struct {
    // In order. The panels take what is theirs, and pass the other presses and releases on to the ticks.
    key_event events[MAX_EVENTS];
    size_t event_count;
    key_set down;
    uint8_t presses[KEY_COUNT]; // that no tick has had yet
    key_set last_tick;
    pointer_input pointer;
    mouse_state mouse;
    rw_vec2 stick;     // a thumb's: to the right and ahead, each from -1 to 1
    path_list dropped; // files to open
} user_input;

void input_move_pointer(user_input *user, rw_vec2 to);
void input_set_button(user_input *user, bool is_down);
// For each file that is dropped. A model often comes with its materials and textures, which are not to be opened.
void input_offer_file(user_input *user, const char *path, bool is_last);

// W A S D go by their place on the keyboard. The other letters go by what is printed on the key, which may be null,
// or failing that by place too. ALL_KEYS stands for a key that does nothing.
key key_meant(key placed, const char *printed);

// With the queue full, it still notes a release.
void input_add_event(user_input *user, key_event event);
// Whether a key that acts once is still waiting for its tick.
bool input_awaits_tick(const user_input *user);

void input_press(user_input *user, key which);
void input_release(user_input *user, key which);

// The keys for the next tick: those that are down, and one press of each that was tapped.
key_set input_next_keys(user_input *user);

// Whether a key that does something is down or waiting for a tick, or the stick is pushed.
bool input_has_keys(const user_input *user);

#endif
