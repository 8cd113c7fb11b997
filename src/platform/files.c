#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BLOCK = 16 << 20, // between two looks at whether to go on
    MAX_LINKS = 40,
};

static const off_t MAX_FILE_SIZE = (off_t)16 << 30;
static const char CHANGED[] = "it changed while it was being read; open it again once it has been saved";

// Not from malloc, which may keep the pages once they are freed. Faulting them in as small ones would take longer than
// reading into them.
char *file_allocate(size_t size)
{
    void *memory = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return NULL;
    }
    madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

static const char *read_all(int file, const struct stat *before, report *out, char *memory)
{
    const size_t size = (size_t)before->st_size;
    for (size_t done = 0; done < size;) {
        const ssize_t got = read(file, memory + done, size - done < READ_BLOCK ? size - done : READ_BLOCK);
        if (got <= 0) {
            return got == 0 ? CHANGED : strerror(errno);
        }
        if (out->is_cancelled) {
            return "stopped";
        }
        done += (size_t)got;
    }
    memory[size] = 0;
    struct stat after;
    const bool is_unchanged = fstat(file, &after) == 0 && after.st_size == before->st_size &&
                              after.st_mtim.tv_sec == before->st_mtim.tv_sec &&
                              after.st_mtim.tv_nsec == before->st_mtim.tv_nsec;
    return is_unchanged ? NULL : CHANGED;
}

static const char *read_open_file(int file, report *out, bytes *content)
{
    struct stat facts;
    if (fstat(file, &facts) != 0) {
        return strerror(errno);
    }
    if (!S_ISREG(facts.st_mode)) {
        return S_ISDIR(facts.st_mode) ? "it is a folder, not a file" : "it is a stream or device, not a regular file";
    }
    if (facts.st_size > MAX_FILE_SIZE) {
        return "it is past the limit of 16 GB";
    }
    char *memory = file_allocate((size_t)facts.st_size);
    const char *reason = memory ? read_all(file, &facts, out, memory) : "out of memory";
    const bytes whole = {memory, (size_t)facts.st_size};
    if (reason) {
        file_free(whole);
    } else {
        *content = whole;
    }
    return reason;
}

const char *file_read(const char *path, report *out, bytes *content)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return strerror(errno);
    }
    const char *reason = read_open_file(file, out, content);
    close(file);
    return reason;
}

void file_free(bytes content)
{
    if (content.at) {
        munmap((void *)content.at, content.size + 1);
    }
}

file_kind file_kind_of(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return FILE_ABSENT;
    }
    if (S_ISREG(facts.st_mode)) {
        return FILE_REGULAR;
    }
    return S_ISDIR(facts.st_mode) ? FILE_FOLDER : FILE_OTHER;
}

uint64_t file_stamp(const char *path)
{
    struct stat facts = {0};
    (void)stat(path, &facts);
    const uint64_t parts[] = {facts.st_ino, (uint64_t)facts.st_size, (uint64_t)facts.st_mtim.tv_sec,
                              (uint64_t)facts.st_mtim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        stamp = (stamp ^ stamp >> 31 ^ parts[i]) * 0x9E3779B97F4A7C15u;
    }
    return stamp;
}

bool file_resolve(const char *path, char resolved[PATH_SIZE])
{
    char next[PATH_SIZE];
    snprintf(next, sizeof next, "%s", path);
    for (int links = 0; links < MAX_LINKS; links++) {
        if (realpath(next, resolved)) {
            return true;
        }
        char folder[PATH_SIZE];
        char real_folder[PATH_SIZE];
        path_folder(next, folder);
        if (errno != ENOENT || !realpath(folder, real_folder) ||
            !path_join(real_folder, bytes_of(path_base_name(next)), resolved)) {
            return false;
        }
        char target[PATH_SIZE] = "";
        if (readlink(resolved, target, sizeof target - 1) < 0) {
            return true;
        }
        if (!path_join(target[0] == '/' ? "/" : real_folder, bytes_of(target), next)) {
            return false;
        }
    }
    return false;
}

static bool is_regular_file_with(const char *path, const struct stat *other)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_dev == other->st_dev &&
           facts.st_ino == other->st_ino;
}

bool files_are_one(const char *a, const char *b)
{
    struct stat facts;
    if (stat(a, &facts) == 0) {
        return is_regular_file_with(b, &facts);
    }
    char resolved[2][PATH_SIZE];
    return file_resolve(a, resolved[0]) && file_resolve(b, resolved[1]) && strcmp(resolved[0], resolved[1]) == 0;
}

static bool is_open_as(const char *path, int file)
{
    struct stat facts;
    return fstat(file, &facts) == 0 && is_regular_file_with(path, &facts);
}

bool file_is_standard_input(const char *path)
{
    return is_open_as(path, STDIN_FILENO);
}

bool file_is_standard_output(const char *path)
{
    return is_open_as(path, STDOUT_FILENO);
}

// Some file systems do not tell an entry's type.
static bool is_folder(const char *folder, const struct dirent *entry)
{
    if (entry->d_type != DT_UNKNOWN) {
        return entry->d_type == DT_DIR;
    }
    char path[PATH_SIZE];
    struct stat facts;
    return path_join(folder, bytes_of(entry->d_name), path) && lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

void folder_list(const char *folder, void (*visit)(void *context, const char *name, bool is_folder), void *context)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (strcmp(entries[i]->d_name, ".") != 0 && strcmp(entries[i]->d_name, "..") != 0) {
            visit(context, entries[i]->d_name, is_folder(folder, entries[i]));
        }
        free(entries[i]);
    }
    free((void *)entries);
}
