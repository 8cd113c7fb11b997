#include "pacing.h"
#include "base/vec.h"
#include "keys.h"

// One long gap is a stall, and is skipped. Several in a row are the frame rate, and count, up to a frame a second.
static const double SHORTEST_STALL = 0.1;
static const double LONGEST_FRAME = 1;

int pacing_advance(pacing *self, double now, bool was_idle)
{
    const double gap = self->has_started ? now - self->last_time : 0;
    const double believable = was_idle ? 2 * IDLE_SECONDS : clamped(2 * self->last_gap, SHORTEST_STALL, LONGEST_FRAME);
    self->owed += lesser(gap, believable);
    self->has_started = true;
    self->last_time = now;
    self->last_gap = was_idle ? 0 : gap;
    const int due = (int)(self->owed / TICK);
    self->owed = greater(self->owed - due * TICK, 0);
    return due;
}
