// The end with no display: it calls the frame function until the replay is over.
#ifndef APP_HEADLESS_H
#define APP_HEADLESS_H

#include "app.h"

// Returns the exit status. After a signal it saves nothing.
int run_headless(app *program, const options *chosen);

#endif
