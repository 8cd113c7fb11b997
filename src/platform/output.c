#include "output.h"
#include "files.h"
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

struct output {
    const char *name;
    FILE *stream; // which writes to `file`
    int file;
    int error; // the first errno
    bool is_draft;
    char destination[PATH_SIZE];  // with links followed, so that it is the file that is replaced
    char passing_name[PATH_SIZE]; // beside it: a draft needs a name for the moment of the rename
};

void output_fail(output *out, int error)
{
    if (out->error == 0) {
        out->error = error;
    }
}

// Once the program has been asked to stop, a pipe that no one is reading must not hold it up.
static ssize_t write_some(int file, const char *data, size_t size)
{
    if (!stop_requested()) {
        return write(file, data, size);
    }
    if (poll(&(struct pollfd){file, POLLOUT, 0}, 1, (int)(1000 * SIGNAL_CHECK_SECONDS)) <= 0) {
        errno = EINTR;
        return -1;
    }
    return write(file, data, size < PIPE_BUF ? size : PIPE_BUF);
}

// Every write passes through here, so errno is read while it still says why.
static ssize_t write_through(void *cookie, const char *data, size_t size)
{
    output *out = cookie;
    for (size_t done = 0; done < size && out->error == 0;) {
        const ssize_t written = write_some(out->file, data + done, size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR || stop_requested()) {
            output_fail(out, errno);
        }
    }
    return (ssize_t)size;
}

static int create_passing_file(const output *out)
{
    return open(out->passing_name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static int open_draft(output *out)
{
    if (!file_resolve(out->name, out->destination) || (access(out->destination, W_OK) != 0 && errno != ENOENT)) {
        return -1;
    }
    char folder[PATH_SIZE];
    char name[32];
    path_folder(out->destination, folder);
    snprintf(name, sizeof name, ".roomwalk-%d", (int)getpid());
    if (!path_join(folder, bytes_of(name), out->passing_name)) {
        errno = ENAMETOOLONG;
        return -1;
    }
    out->is_draft = true;
    int file = open(folder, O_RDWR | O_TMPFILE | O_CLOEXEC, 0666);
    // Network and FAT file systems cannot make a file with no name, but one can lose its name at once.
    if (file < 0 && (file = create_passing_file(out)) >= 0) {
        unlink(out->passing_name);
    }
    return file;
}

static int open_file(output *out)
{
    if (strcmp(out->name, "-") == 0 || file_is_standard_output(out->name)) {
        out->name = "to standard output";
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    }
    const file_kind kind = file_kind_of(out->name);
    return kind == FILE_ABSENT || kind == FILE_REGULAR ? open_draft(out) : open(out->name, O_WRONLY | O_CLOEXEC);
}

static void say_failure(const char *name, int error)
{
    const char *advice = "; choose another place";
    if (error == ENOSPC || error == EDQUOT) {
        advice = "; free some space";
    } else if (error == EPIPE || error == ENOMEM || error == EINTR) {
        advice = "";
    }
    say("cannot write %s: %s%s", name, strerror(error), advice);
}

output *output_open(const char *name)
{
    output *out = calloc(1, sizeof *out);
    if (!out) {
        say_failure(name, ENOMEM);
        return NULL;
    }
    out->name = name;
    out->file = open_file(out);
    if (out->file >= 0) {
        out->stream = fopencookie(out, "w", (cookie_io_functions_t){.write = write_through});
    }
    if (!out->stream) {
        say_failure(out->name, errno);
        output_discard(out);
        return NULL;
    }
    return out;
}

FILE *output_stream(const output *out)
{
    return out->stream;
}

bool output_is_sound(const output *out)
{
    return !out || out->error == 0;
}

// A draft that has lost a name cannot be given another, so a copy takes over from it.
static bool copy_to_passing_name(output *out)
{
    enum { MOST_AT_ONCE = 1 << 30 };
    const int copy = create_passing_file(out);
    if (copy < 0) {
        return false;
    }
    off_t offset = 0;
    ssize_t sent = 1;
    while (sent > 0) {
        sent = sendfile(copy, out->file, &offset, MOST_AT_ONCE);
    }
    if (sent < 0) {
        output_fail(out, errno);
    }
    close(out->file);
    out->file = copy;
    return sent == 0 && fsync(copy) == 0;
}

static void replace_destination(output *out)
{
    char draft[32];
    snprintf(draft, sizeof draft, "/proc/self/fd/%d", out->file);
    const bool is_named =
        fsync(out->file) == 0 &&
        (linkat(AT_FDCWD, draft, AT_FDCWD, out->passing_name, AT_SYMLINK_FOLLOW) == 0 || copy_to_passing_name(out));
    struct stat old;
    if (is_named && stat(out->destination, &old) == 0) {
        fchmod(out->file, old.st_mode & ACCESSPERMS);
    }
    if (!is_named || rename(out->passing_name, out->destination) != 0) {
        output_fail(out, errno);
        unlink(out->passing_name);
    }
    out->is_draft = false;
}

bool output_publish(output *out)
{
    if (out) {
        fflush(out->stream);
        if (out->is_draft && out->error == 0) {
            replace_destination(out);
        }
    }
    return output_is_sound(out);
}

bool output_commit(output *out)
{
    const bool is_whole = output_publish(out);
    if (!is_whole) {
        say_failure(out->name, out->error);
    }
    output_discard(out);
    return is_whole;
}

void output_discard(output *out)
{
    if (!out) {
        return;
    }
    if (out->stream) {
        fclose(out->stream);
    }
    if (out->file >= 0) {
        close(out->file);
    }
    free(out);
}
