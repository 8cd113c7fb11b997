// Writes where the player is at each tick, as a table. The format is in docs/using.md.
#ifndef SIM_TRACE_H
#define SIM_TRACE_H

#include "player.h"

#include <stdio.h>

void trace_write_header(FILE *file);
void trace_write_row(FILE *file, uint64_t tick, const player *self);

#endif
