#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ANSWER_PIPE = 3, POLL_MILLISECONDS = 50, MAX_IDLE_POLLS = 20000 / POLL_MILLISECONDS };

void child_run_if_named(int argc, char **argv, const char *name, child_work *work)
{
    if (argc != 3 || strcmp(argv[0], name) != 0) {
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The parent may have died before that was set.
    FILE *answer = getppid() == strtol(argv[2], NULL, 10) ? fdopen(ANSWER_PIPE, "w") : NULL;
    if (answer) {
        const size_t size = (size_t)lseek(STDIN_FILENO, 0, SEEK_END);
        const char *input = mmap(NULL, size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
        work(argv[1], input == MAP_FAILED ? (bytes){0} : (bytes){input, size}, answer);
        fclose(answer);
    }
    _exit(0);
}

// Negative if it fails.
static int file_in_memory(bytes content)
{
    const int file = memfd_create("input", MFD_CLOEXEC);
    for (size_t done = 0; file >= 0 && done < content.size;) {
        const ssize_t written = write(file, content.at + done, content.size - done);
        if (written <= 0) {
            close(file);
            return -1;
        }
        done += (size_t)written;
    }
    return file;
}

bool child_start(child *started, const char *name, const char *argument, bytes input, child_limits allowed)
{
    int ends[2];
    const int given = file_in_memory(input);
    if (given < 0) {
        return false;
    }
    if (pipe2(ends, O_CLOEXEC) != 0) {
        close(given);
        return false;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, given, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], ANSWER_PIPE);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    char parent[24];
    snprintf(parent, sizeof parent, "%d", (int)getpid());
    *started = (child){.pipe = ends[0], .allowed = allowed};
    const int error = posix_spawn(&started->id, "/proc/self/exe", &actions, NULL,
                                  (char *[]){(char *)name, (char *)argument, parent, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    close(given);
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

// What is resident, since a limit on addresses would also count the libraries and a sanitizer's shadow.
static double megabytes_used(const child *worker)
{
    char line[128];
    snprintf(line, sizeof line, "/proc/%d/statm", worker->id);
    FILE *file = fopen(line, "re");
    const char *resident = file && fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    if (file) {
        fclose(file);
    }
    return resident ? strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6 : 0;
}

static bool wait_for_data(child *worker, report *out)
{
    double before = -1;
    for (int idle_polls = 0; poll(&(struct pollfd){worker->pipe, POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0;) {
        const double used = seconds_used(worker);
        idle_polls = used == before ? idle_polls + 1 : 0;
        before = used;
        worker->has_hung = used > worker->allowed.seconds || idle_polls >= MAX_IDLE_POLLS;
        worker->has_outgrown = megabytes_used(worker) > worker->allowed.megabytes;
        if (worker->has_hung || worker->has_outgrown || !report_may_continue(out)) {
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
