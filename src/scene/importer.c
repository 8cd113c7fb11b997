#include "importer.h"
#include "assimp_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// The child is judged by the processor time that it uses, so a busy machine never makes it late. Assimp's slowest
// reader, IFC, needs well under a second for a megabyte.
static const double BASE_SECONDS = 8;
static const double SECONDS_PER_MEGABYTE = 5;
enum { MAX_IDLE_SECONDS = 20, SCENE_PIPE = 3 };

// The child sends this, and then the contents of each of the scene's lists.
typedef struct {
    char error[MESSAGE_SIZE];
    scene model;
} reply;

void importer_run_if_child(int argc, char **argv)
{
    if (argc != 3 || strcmp(argv[0], IMPORTER_NAME) != 0) {
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    FILE *pipe = fdopen(SCENE_PIPE, "w");
    if (!pipe || getppid() != strtol(argv[2], NULL, 10)) {
        _exit(1);
    }
    report out = {.path = argv[1]};
    reply sent = {0};
    if (!assimp_read(&sent.model, &out)) {
        snprintf(sent.error, sizeof sent.error, "%s", out.error);
        sent.model = (scene){0};
    }
    fwrite(&sent, sizeof sent, 1, pipe);
#define SEND(list)                                                                                                     \
    if (sent.model.list.count > 0) {                                                                                   \
        fwrite(sent.model.list.at, sizeof *sent.model.list.at, sent.model.list.count, pipe);                           \
    }
    SCENE_LISTS(SEND)
    _exit(fclose(pipe) != 0);
}

typedef struct {
    pid_t id;
    int pipe;
    double allowed_seconds;
    bool hung;
} child;

static bool start_child(const char *path, child *started)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], SCENE_PIPE);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    char parent[24];
    snprintf(parent, sizeof parent, "%d", (int)getpid());
    const int error = posix_spawn(&started->id, "/proc/self/exe", &actions, NULL,
                                  (char *[]){IMPORTER_NAME, (char *)path, parent, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    started->pipe = ends[0];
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

static bool wait_for_data(child *worker)
{
    double before = -1;
    for (int idle = 0; poll(&(struct pollfd){worker->pipe, POLLIN, 0}, 1, 1000) <= 0;) {
        const double used = seconds_used(worker);
        idle = used == before ? idle + 1 : 0;
        before = used;
        worker->hung = used > worker->allowed_seconds || idle >= MAX_IDLE_SECONDS;
        if (worker->hung) {
            return false;
        }
    }
    return true;
}

static bool receive(child *worker, void *memory, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = wait_for_data(worker) ? read(worker->pipe, (char *)memory + done, size - done) : 0;
        if (got <= 0) {
            return false;
        }
        done += (size_t)got;
    }
    return true;
}

static bool receive_lists(child *worker, const scene *sent, scene *model, report *out)
{
    scene_free(model);
    model->scale = sent->scale;
    model->up = sent->up;
    bool whole = true;
#define RECEIVE(list)                                                                                                  \
    whole = whole && (list_reserve(&model->list, sent->list.count) || fail_memory(out)) &&                             \
            receive(worker, model->list.at, sent->list.count * sizeof *sent->list.at);                                 \
    model->list.count = whole ? sent->list.count : 0;
    SCENE_LISTS(RECEIVE)
    return whole;
}

bool import_with_assimp(size_t size, const char *advice, scene *model, report *out)
{
    child worker = {.allowed_seconds = BASE_SECONDS + SECONDS_PER_MEGABYTE * (double)size / 1e6};
    if (!start_child(out->path, &worker)) {
        return fail(out, "the importer could not be started: %s", strerror(errno));
    }
    reply got = {0};
    const bool whole = receive(&worker, &got, sizeof got) && receive_lists(&worker, &got.model, model, out);
    close(worker.pipe);
    kill(worker.id, SIGKILL);
    while (waitpid(worker.id, NULL, 0) < 0 && errno == EINTR) {
    }
    if (!whole) {
        return fail(out, "the Assimp library %s while reading it; %s", worker.hung ? "hung" : "crashed", advice);
    }
    if (got.error[0]) {
        snprintf(out->error, sizeof out->error, "%.800s; %s", got.error, advice);
    }
    return !got.error[0];
}
