// Turns the time between frames into ticks.
#ifndef SIM_PACING_H
#define SIM_PACING_H

#include <stdbool.h>

// Zeroed, it starts with the next frame.
typedef struct {
    bool has_started;
    double last_time, last_gap;
    double owed; // the time that no tick has covered yet
} pacing;

// While nothing changes, an end lets at most this long pass between frames, so that the count of ticks keeps up.
static const double IDLE_SECONDS = 0.1;

// How many ticks are due at `now`.
int pacing_advance(pacing *self, double now, bool was_idle);

#endif
