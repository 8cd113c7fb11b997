// A file that is written beside its destination and takes its place only when whole, so that a failed write never
// damages what was there.
#ifndef APP_OUTPUT_H
#define APP_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

// Zeroed, it is closed, and committing or discarding it does nothing.
typedef struct {
    FILE *file;
    const char *name;
    int error; // the first errno
    char destination[PATH_MAX];
    char draft[PATH_MAX]; // empty for standard output, a pipe or a device, which are written directly
} output;

// "-" is standard output. Says why if it fails.
bool output_open(output *out, const char *name);

// Call it straight after writing, while errno still says why that failed.
bool output_is_sound(output *out);

// Closes it. Says why if it fails.
bool output_commit(output *out);
void output_discard(output *out);

#endif
