// Turns GLFW's events into the user's input.
#ifndef APP_WINDOW_CONTROLS_H
#define APP_WINDOW_CONTROLS_H

#include "display.h"

typedef struct {
    GLFWwindow *window;
    user_input user;
    bool is_captured, is_dragging, has_dragged;
    rw_vec2 pointer, pressed_at; // in the window's units
    bool is_damaged;
} controls;

// They must stay where they are for as long as the window is open.
void controls_attach(controls *events, GLFWwindow *window);

// Before a frame: sets where the pointer is in the picture.
void controls_locate_pointer(controls *events, const display *screen);

void controls_capture(controls *events, bool captured);

#endif
