// What a piece of work has to tell the user: why it failed, what it assumed, and how far it has got.
// It also carries the one thing that the user can tell the work: to stop.
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MESSAGE_SIZE = 1024 };

typedef struct {
    const char *path;         // of the file being worked on
    char error[MESSAGE_SIZE]; // the first failure
    char note[MESSAGE_SIZE];  // the last thing that was assumed
    atomic_int percent;
    atomic_bool is_cancelled; // any thread may set it
} report;

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

// Writes "roomwalk: " and one line to standard error. Control characters become '?', as the text may be a user's.
PRINTF_LIKE(1) void say(const char *format, ...);

// Records "PATH:LINE: cause", without the line if that is zero, unless a failure is already recorded.
PRINTF_LIKE(3) void record_failure(report *out, size_t line, const char *format, ...);

// These evaluate to false, for `return fail(...)`.
#define fail_at(out, line, ...) (record_failure(out, line, __VA_ARGS__), false)
#define fail(out, ...) fail_at(out, 0, __VA_ARGS__)
#define fail_memory(out) fail(out, "out of memory; close other programs, or use a smaller file")

// Says "PATH: text" now, and keeps the text for the screen.
PRINTF_LIKE(2) void note(report *out, const char *format, ...);

// How many lines, faces or the like to go between two calls of the functions below: a few milliseconds' worth.
enum { PROGRESS_INTERVAL = 65536 };

// Long work calls one of these now and then. They fail once it has been cancelled.
bool report_may_continue(report *out);
bool report_progress(report *out, size_t done, size_t total);

// For a program with no second thread to look from: `watcher` is called with each percentage.
void report_watch_progress(void (*watcher)(int percent));

#endif
