// Writes ticks as a replay file, joining those with the same input into one line.
#ifndef SIM_RECORDING_H
#define SIM_RECORDING_H

#include "replay.h"

#include <stdio.h>

// Adds a tick to `pending`, and writes that first if the input has changed. Zeroed, `pending` is empty.
void record_tick(FILE *file, stretch *pending, tick_input input);

// Writes `pending`, and empties it.
void record_flush(FILE *file, stretch *pending);

#endif
