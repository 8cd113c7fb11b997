// A file that is written as a draft with no name, and takes its destination's place only when whole. So a failed write
// never damages what was there, and however the program dies, no draft is left behind.
#ifndef PLATFORM_OUTPUT_H
#define PLATFORM_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct output output;

// "-" is standard output. That, a pipe or a device is written directly. `name` must outlive the output.
// Says why if it fails, and returns null.
output *output_open(const char *name);

// Where to write. Writers need check nothing: the output keeps the first failure.
FILE *output_stream(const output *out);

// For a failure that is not a write's, such as running out of memory. `error` is an errno.
void output_fail(output *out, int error);

// These all take null, which stands for an output that was not asked for.

bool output_is_sound(const output *out);

// Puts what has been written so far in the destination's place, where later writes then go straight on.
bool output_publish(output *out);

// Publishes and frees it. Says why if that or any earlier write failed.
bool output_commit(output *out);

// Frees it. What has been published stays.
void output_discard(output *out);

#endif
