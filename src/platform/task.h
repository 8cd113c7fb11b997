// Work on other threads. Where no thread can be had, the caller's own does the work.
#ifndef PLATFORM_TASK_H
#define PLATFORM_TASK_H

#include <stdbool.h>
#include <stddef.h>

// Zeroed, it is finished.
typedef struct {
    struct thread *running;
} task;

// If not, as in a browser, the picture stands still during each task.
extern const bool TASKS_RUN_ASIDE;

void task_start(task *job, void (*work)(void *context), void *context);

// Waits up to `seconds`; true once the work is done.
bool task_wait(task *job, double seconds);
void task_finish(task *job);

enum { MAX_WORKERS = 32 };

// How many threads can run at once: from 1 to MAX_WORKERS.
size_t worker_count(void);

// Calls `work` with each index below `count`, on every processor, and returns when all are done.
// `worker` is below worker_count(), and no two calls have the same one at the same time.
void parallel_for(size_t count, void (*work)(void *context, size_t index, size_t worker), void *context);

#endif
