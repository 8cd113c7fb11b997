#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ANSWER_PIPE = 3, POLL_MILLISECONDS = 50, MAX_IDLE_POLLS = 20000 / POLL_MILLISECONDS };

void child_run_if_named(int argc, char **argv, const char *name, void (*work)(const char *argument, FILE *answer))
{
    if (argc != 3 || strcmp(argv[0], name) != 0) {
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The parent may have died before that was set.
    FILE *answer = getppid() == strtol(argv[2], NULL, 10) ? fdopen(ANSWER_PIPE, "w") : NULL;
    if (answer) {
        work(argv[1], answer);
        fclose(answer);
    }
    _exit(0);
}

bool child_start(child *started, const char *name, const char *argument, double allowed_seconds)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], ANSWER_PIPE);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    char parent[24];
    snprintf(parent, sizeof parent, "%d", (int)getpid());
    *started = (child){.pipe = ends[0], .allowed_seconds = allowed_seconds};
    const int error = posix_spawn(&started->id, "/proc/self/exe", &actions, NULL,
                                  (char *[]){(char *)name, (char *)argument, parent, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        errno = error;
    }
    return error == 0;
}

static double seconds_used(const child *worker)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(worker->id, &clock) == 0) {
        clock_gettime(clock, &used);
    }
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static bool wait_for_data(child *worker, report *out)
{
    double before = -1;
    for (int idle_polls = 0; poll(&(struct pollfd){worker->pipe, POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0;) {
        const double used = seconds_used(worker);
        idle_polls = used == before ? idle_polls + 1 : 0;
        before = used;
        worker->has_hung = used > worker->allowed_seconds || idle_polls >= MAX_IDLE_POLLS;
        if (worker->has_hung || !report_may_continue(out)) {
            return false;
        }
    }
    return true;
}

bool child_receive(child *worker, void *memory, size_t size, report *out)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = wait_for_data(worker, out) ? read(worker->pipe, (char *)memory + done, size - done) : 0;
        if (got <= 0) {
            return false;
        }
        done += (size_t)got;
    }
    return true;
}

void child_end(child *worker)
{
    close(worker->pipe);
    kill(worker->id, SIGKILL);
    while (waitpid(worker->id, NULL, 0) < 0 && errno == EINTR) {
    }
}
