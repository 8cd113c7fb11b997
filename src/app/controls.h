// Gathers the window's events, so that none is lost between ticks.
#ifndef APP_CONTROLS_H
#define APP_CONTROLS_H

#include "display.h"
#include "keys.h"

#include <limits.h>

typedef struct {
    GLFWwindow *window;
    key_set down;
    uint8_t presses[KEY_COUNT]; // that no tick has had yet
    key_set last_tick;
    bool is_captured, is_dragging, has_dragged;
    rw_vec2 pointer, pressed_at;

    // Since the user of the controls last reset them.
    rw_vec2 drag; // of the pointer while it looks or pans, in the window's units
    double wheel;
    bool has_clicked, has_moved;
    bool needs_drawing;
    char dropped[PATH_MAX];
} controls;

// They must stay where they are for as long as the window is open.
void controls_attach(controls *user, GLFWwindow *window);

// The keys for the next tick: those that are down, and one press of each that was tapped.
key_set controls_next_keys(controls *user);

// Whether a key is down or waiting for a tick.
bool controls_have_keys(const controls *user);

void controls_capture(controls *user, bool captured);

#endif
