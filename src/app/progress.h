// Tells the terminal how far slow work has got.
#ifndef APP_PROGRESS_H
#define APP_PROGRESS_H

#include <stdbool.h>

// Work that is over in this many seconds shows no progress.
static const double PATIENCE = 0.5;

// A terminal has one line that is written over; anything else gets the first line only. Null words end it.
void show_progress(const char *words, bool *is_showing);

#endif
