// Runs a piece of work that may crash or hang in another process, and reads its answer from a pipe.
// The child is this same program, started under another name. It never outlives its parent.
#ifndef PLATFORM_CHILD_H
#define PLATFORM_CHILD_H

#include "base/report.h"

#include <stdio.h>

typedef struct {
    int id, pipe;
    double allowed_seconds; // of processor time, so that a busy machine never makes it late
    bool has_hung;
} child;

// Sets errno if it fails.
bool child_start(child *started, const char *name, const char *argument, double allowed_seconds);

// False if the child ends or hangs before it has sent that much, or if `out` is cancelled.
bool child_receive(child *worker, void *memory, size_t size, report *out);

// Ends the child if it is still running.
void child_end(child *worker);

// For the top of main. If this process was started under `name`, calls `work` and exits without freeing anything.
void child_run_if_named(int argc, char **argv, const char *name, void (*work)(const char *argument, FILE *answer));

#endif
