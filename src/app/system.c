#include "system.h"

#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static atomic_int stop_signal;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void tune_allocator(void)
{
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

static void note_signal(int number)
{
    stop_signal = number;
}

void catch_signals(void)
{
    // Without SA_RESTART, so that a read or write that is blocked gives up.
    const struct sigaction action = {.sa_handler = note_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool stop_requested(void)
{
    return stop_signal != 0;
}

void leave(int status)
{
    if (stop_signal != 0) {
        signal(stop_signal, SIG_DFL);
        raise(stop_signal);
    }
    _exit(status);
}

void task_start(task *job, void *(*work)(void *), void *argument)
{
    job->is_running = pthread_create(&job->thread, NULL, work, argument) == 0;
    if (!job->is_running) {
        work(argument);
    }
}

bool task_wait(task *job, double seconds)
{
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    const long long nanoseconds = limit.tv_nsec + (long long)(seconds * 1e9);
    limit = (struct timespec){limit.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    job->is_running = job->is_running && pthread_timedjoin_np(job->thread, NULL, &limit) != 0;
    return !job->is_running;
}

void task_finish(task *job)
{
    if (job->is_running) {
        pthread_join(job->thread, NULL);
    }
    job->is_running = false;
}
