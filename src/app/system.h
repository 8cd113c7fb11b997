// The clock, memory, signals and threads.
#ifndef APP_SYSTEM_H
#define APP_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>

double seconds_now(void);

// Returns the large blocks that loading frees, and keeps the small ones that a software driver frees every frame.
void tune_allocator(void);

// From here on, SIGINT, SIGTERM and SIGHUP only ask the program to stop, and a closed pipe is a failed write.
void catch_signals(void);
bool stop_requested(void);

// Ends the process by the signal that asked it to stop, if one did, so that a shell sees why; else with `status`.
// It does not wait for tasks, or for a graphics driver to unload.
_Noreturn void leave(int status);

// Work on another thread. Zeroed, it is finished.
typedef struct {
    pthread_t thread;
    bool is_running;
} task;

// Does the work here and now if no thread can be had.
void task_start(task *job, void *(*work)(void *), void *argument);

// Waits up to `seconds`; true once the work is done.
bool task_wait(task *job, double seconds);
void task_finish(task *job);

#endif
