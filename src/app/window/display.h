// The window, and its two kinds of fullscreen.
#ifndef APP_WINDOW_DISPLAY_H
#define APP_WINDOW_DISPLAY_H

#include "app/app.h"

#include <GLFW/glfw3.h>

typedef struct {
    GLFWwindow *window;
    char title[MESSAGE_SIZE]; // empty while it is hidden
    screen_mode mode;
    double refresh_seconds;
    pixel_area windowed; // its place and size before it went fullscreen
    GLFWvidmode desktop; // and the monitor's mode then
} display;

// Opens the window, hidden, and makes its OpenGL context current. Says why if it fails. Close it even then.
bool display_open(display *screen, pixel_size size);

// Brings the desktop's mode back.
void display_close(display *screen);

// Shows the window with this title and in this mode, changing only what differs.
void display_show(display *screen, const char *title, screen_mode mode);

// In pixels. During a switch it passes through other sizes, so ask for each frame.
pixel_size display_size(const display *screen);

double display_scale(const display *screen);

// Pixels to one of the window's units.
double display_density(const display *screen);

#endif
