// Runs a piece of work that may crash or hang in another process, and reads its answer from a pipe.
// The child is this same program, started under another name. It never outlives its parent.
#ifndef PLATFORM_CHILD_H
#define PLATFORM_CHILD_H

#include "base/bytes.h"
#include "base/report.h"

#include <stdio.h>

typedef struct {
    double seconds; // of processor time, so that a busy machine never makes it late
    double megabytes;
} child_limits;

typedef struct {
    int id, pipe;
    child_limits allowed;
    bool has_hung, has_outgrown;
} child;

// The input reaches it through memory. Sets errno if it fails.
bool child_start(child *started, const char *name, const char *argument, bytes input, child_limits allowed);

// False if the child ends, hangs or outgrows its limit before it has sent that much, or if `out` is cancelled.
bool child_receive(child *worker, void *memory, size_t size, report *out);

// Ends the child if it is still running.
void child_end(child *worker);

typedef void child_work(const char *argument, bytes input, FILE *answer);

// For the top of main. If this process was started under `name`, calls `work` and exits without freeing anything.
void child_run_if_named(int argc, char **argv, const char *name, child_work *work);

#endif
