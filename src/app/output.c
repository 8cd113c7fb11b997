#include "output.h"
#include "scene/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(output *out, int error)
{
    say("cannot write %s: %s%s", out->file == stdout ? "to standard output" : out->name, strerror(error),
        error == EPIPE                       ? ""
        : error == ENOSPC || error == EDQUOT ? "; free some space"
                                             : "; choose another place");
    output_discard(out);
    return false;
}

static FILE *open_draft(output *out, const struct stat *old)
{
    // Through any link, so that it is the file that is replaced.
    if (!old || !realpath(out->name, out->destination)) {
        snprintf(out->destination, sizeof out->destination, "%s", out->name);
    }
    if (old && access(out->destination, W_OK) != 0) {
        return NULL;
    }
    const int folder = (int)(file_base_name(out->destination) - out->destination);
    static unsigned drafts;
    snprintf(out->draft, sizeof out->draft, "%.*s.roomwalk-%d-%u", folder, out->destination, (int)getpid(), drafts++);
    FILE *file = fopen(out->draft, "wxe");
    if (!file) {
        out->draft[0] = 0;
    } else if (old) {
        fchmod(fileno(file), old->st_mode & 0777);
    }
    return file;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev && standard.st_ino == file->st_ino;
}

bool output_open(output *out, const char *name)
{
    *out = (output){.name = name};
    struct stat old;
    const bool exists = stat(name, &old) == 0;
    if (strcmp(name, "-") == 0 || (exists && S_ISREG(old.st_mode) && is_standard_output(&old))) {
        out->file = stdout;
    } else {
        out->file = exists && !S_ISREG(old.st_mode) ? fopen(name, "we") : open_draft(out, exists ? &old : NULL);
    }
    return out->file || fail_to_write(out, errno);
}

bool output_is_sound(output *out)
{
    if (out->file && !out->error && ferror(out->file)) {
        out->error = errno ? errno : EIO;
    }
    return !out->error;
}

bool output_commit(output *out)
{
    if (!out->file) {
        return true;
    }
    if (output_is_sound(out) &&
        (fflush(out->file) != 0 ||
         (out->draft[0] && (fsync(fileno(out->file)) != 0 || rename(out->draft, out->destination) != 0)))) {
        out->error = errno;
    }
    if (out->error) {
        return fail_to_write(out, out->error);
    }
    out->draft[0] = 0;
    output_discard(out);
    return true;
}

void output_discard(output *out)
{
    if (out->file && out->file != stdout) {
        fclose(out->file);
    }
    if (out->draft[0]) {
        unlink(out->draft);
    }
    *out = (output){0};
}
