// A page that is opened from disk may not share memory between threads, so all work is done at once. The program
// runs in a worker, so the page stays alive meanwhile, and says that it is busy.
#include "host.h"
#include "task.h"

const bool TASKS_RUN_ASIDE = false;

void task_start(task *job, void (*work)(void *context), void *context)
{
    (void)job;
    host_tell_number("busy", true);
    work(context);
    host_tell_number("busy", false);
}

bool task_wait(task *job, double seconds)
{
    (void)job;
    (void)seconds;
    return true;
}

void task_finish(task *job)
{
    (void)job;
}

size_t worker_count(void)
{
    return 1;
}

void parallel_for(size_t count, void (*work)(void *context, size_t index, size_t worker), void *context)
{
    for (size_t i = 0; i < count; i++) {
        work(context, i, 0);
    }
}
