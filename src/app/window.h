// The run in a window: events, ticks and frames.
#ifndef APP_WINDOW_H
#define APP_WINDOW_H

#include "run.h"

// Returns the exit status, with the desktop's mode restored.
int run_window(run *walk);

#endif
