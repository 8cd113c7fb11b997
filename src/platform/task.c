#include "task.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

const bool TASKS_RUN_ASIDE = true;

struct thread {
    pthread_t id;
    void (*work)(void *context);
    void *context;
};

static void *run_thread(void *argument)
{
    const struct thread *self = argument;
    self->work(self->context);
    return NULL;
}

static void forget_thread(task *job)
{
    free(job->running);
    job->running = NULL;
}

void task_start(task *job, void (*work)(void *context), void *context)
{
    job->running = malloc(sizeof *job->running);
    if (job->running) {
        *job->running = (struct thread){.work = work, .context = context};
        if (pthread_create(&job->running->id, NULL, run_thread, job->running) == 0) {
            return;
        }
    }
    forget_thread(job);
    work(context);
}

bool task_wait(task *job, double seconds)
{
    enum { BILLION = 1000000000 };
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    const long long nanoseconds = limit.tv_nsec + (long long)(seconds * BILLION);
    limit = (struct timespec){limit.tv_sec + nanoseconds / BILLION, nanoseconds % BILLION};
    if (job->running && pthread_timedjoin_np(job->running->id, NULL, &limit) == 0) {
        forget_thread(job);
    }
    return !job->running;
}

void task_finish(task *job)
{
    if (job->running) {
        pthread_join(job->running->id, NULL);
        forget_thread(job);
    }
}

size_t worker_count(void)
{
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : MAX_WORKERS;
    return (size_t)(count < MAX_WORKERS ? count : MAX_WORKERS);
}

typedef struct {
    void (*work)(void *context, size_t index, size_t worker);
    void *context;
    size_t count;
    atomic_size_t next_index, next_worker;
} shared_loop;

static void take_turns(void *argument)
{
    shared_loop *loop = argument;
    const size_t worker = loop->next_worker++;
    for (size_t index; (index = loop->next_index++) < loop->count;) {
        loop->work(loop->context, index, worker);
    }
}

void parallel_for(size_t count, void (*work)(void *context, size_t index, size_t worker), void *context)
{
    shared_loop loop = {.work = work, .context = context, .count = count};
    task helpers[MAX_WORKERS] = {0};
    const size_t workers = worker_count();
    for (size_t i = 1; i < workers && i < count; i++) {
        task_start(&helpers[i], take_turns, &loop);
    }
    take_turns(&loop);
    for (size_t i = 1; i < workers; i++) {
        task_finish(&helpers[i]);
    }
}
