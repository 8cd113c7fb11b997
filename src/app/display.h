// The window, and its two kinds of fullscreen.
#ifndef APP_DISPLAY_H
#define APP_DISPLAY_H

#include "render/target.h"

#include <GLFW/glfw3.h>
#include <roomwalk/shapes2d.h>

typedef enum { SCREEN_WINDOWED, SCREEN_TUTORIAL, SCREEN_DESKTOP } screen_mode;

typedef struct {
    GLFWwindow *window;
    screen_mode mode;
    pixel_area windowed; // its place and size before it went fullscreen
    GLFWvidmode desktop; // and the monitor's mode then
} display;

// Opens the window, hidden, and makes its OpenGL context current. Says why if it fails. Close it even then.
bool display_open(display *screen, pixel_size size);

// Brings the desktop's mode back.
void display_close(display *screen);

// Goes to `mode`, or if already there, back to a window.
void display_toggle(display *screen, screen_mode mode);

// In pixels. During a switch it passes through other sizes, so ask for each frame.
pixel_size display_size(const display *screen);

// What to draw at: the window's size, or the tutorial's.
pixel_size display_picture_size(const display *screen);
double display_scale(const display *screen);

// From the window's units to pixels of the picture.
rw_vec2 display_pointer(const display *screen, rw_vec2 at);

double display_refresh_seconds(const display *screen);

#endif
