// The end with a window: it waits for events, calls the frame function, and shows the picture.
#ifndef APP_WINDOW_WINDOW_H
#define APP_WINDOW_WINDOW_H

#include "app/app.h"

// Returns the exit status, with the desktop's mode restored.
int run_window(app *program, const options *chosen);

#endif
