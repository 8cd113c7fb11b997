// Turns GLFW's events into the user's input.
#ifndef APP_WINDOW_CONTROLS_H
#define APP_WINDOW_CONTROLS_H

#include "display.h"

typedef struct {
    GLFWwindow *window;
    user_input user;
    bool is_damaged;
} controls;

// They must stay where they are for as long as the window is open.
void controls_attach(controls *events, GLFWwindow *window);

void controls_capture(controls *events, bool captured);

#endif
