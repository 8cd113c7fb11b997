// Reads replay files: one line for each stretch of ticks with the same input. The format is in docs/using.md.
#ifndef SIM_REPLAY_H
#define SIM_REPLAY_H

#include "base/bytes.h"
#include "base/list.h"
#include "base/report.h"
#include "keys.h"

typedef struct {
    tick_input input;
    uint32_t ticks;
} stretch;

// Zeroed, it is empty.
typedef struct {
    LIST(stretch) stretches;
    LIST(char *) ids; // that they hide
    size_t next;
    uint32_t played; // ticks of the next stretch
} replay;

// Reads the file `out->path`, or standard input for "-". Free the replay even after a failure.
bool replay_load(replay *script, report *out);
bool replay_parse(bytes content, replay *script, report *out);
void replay_free(replay *script);

// False after the last tick.
bool replay_next(replay *script, tick_input *input);

#endif
