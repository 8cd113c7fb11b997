// An OpenGL 3.3 context that needs no display, through surfaceless EGL.
#ifndef RENDER_OFFSCREEN_H
#define RENDER_OFFSCREEN_H

#include <stdbool.h>

// Makes one current on this thread. False if it cannot.
bool offscreen_start(void);

#endif
