#include "files.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *map_open_file(int file, bytes *content)
{
    struct stat facts;
    if (fstat(file, &facts) != 0) {
        return strerror(errno);
    }
    if (!S_ISREG(facts.st_mode)) {
        return S_ISDIR(facts.st_mode) ? "it is a folder, not a file" : "it is a stream or device, not a regular file";
    }
    // The file goes over a larger block of zeros, which supplies the zero byte after it.
    const size_t size = (size_t)facts.st_size;
    void *memory = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return strerror(errno);
    }
    if (size > 0 && mmap(memory, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED) {
        const char *reason = strerror(errno);
        munmap(memory, size + 1);
        return reason;
    }
    *content = (bytes){memory, size};
    return NULL;
}

const char *file_map(const char *path, bytes *content)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return strerror(errno);
    }
    const char *reason = map_open_file(file, content);
    close(file);
    return reason;
}

void file_unmap(bytes content)
{
    if (content.at) {
        munmap((void *)content.at, content.size + 1);
    }
}

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool is_file(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

static bool join(char path[PATH_MAX], const char *folder, const char *name, size_t length)
{
    return snprintf(path, PATH_MAX, "%s/%.*s", folder, (int)length, name) < PATH_MAX;
}

static bool find_entry(const char *folder, const char *name, size_t length, char found[PATH_MAX])
{
    if (join(found, folder, name, length) && access(found, F_OK) == 0) {
        return true;
    }
    DIR *listing = opendir(folder);
    bool matched = false;
    for (const struct dirent *entry; listing && !matched && (entry = readdir(listing));) {
        matched = strlen(entry->d_name) == length && strncasecmp(entry->d_name, name, length) == 0 &&
                  join(found, folder, entry->d_name, length);
    }
    if (listing) {
        closedir(listing);
    }
    return matched;
}

// Follows a relative path in any letter case.
static bool find_below(const char *folder, const char *name, char found[PATH_MAX])
{
    char reached[PATH_MAX];
    snprintf(reached, sizeof reached, "%s", folder);
    for (name += strspn(name, "/"); *name; name += strspn(name, "/")) {
        const size_t length = strcspn(name, "/");
        if (!find_entry(reached, name, length, found)) {
            return false;
        }
        memcpy(reached, found, strlen(found) + 1);
        name += length;
    }
    return is_file(reached);
}

// `budget` bounds the folders that are opened, for a model that lies among thousands.
static bool find_nearby(const char *folder, const char *name, int depth, int *budget, char found[PATH_MAX])
{
    if (find_below(folder, name, found)) {
        return true;
    }
    struct dirent **entries = NULL;
    const int count = depth > 0 ? scandir(folder, &entries, NULL, alphasort) : 0;
    bool matched = false;
    for (int i = 0; i < count; i++) {
        const char *entry = entries[i]->d_name;
        char inner[PATH_MAX];
        if (!matched && entries[i]->d_type == DT_DIR && entry[0] != '.' && (*budget)-- > 0 &&
            join(inner, folder, entry, strlen(entry))) {
            matched = find_nearby(inner, name, depth - 1, budget, found);
        }
        free(entries[i]);
    }
    free(entries);
    return matched;
}

static void tidy_name(const char *name, bool unescape, char tidy[PATH_MAX])
{
    static const char PADDING[] = " \t\"'";
    name += strspn(name, PADDING);
    name += strncasecmp(name, "file://", 7) == 0 ? 7 : 0;
    size_t length = 0;
    for (; *name && length < PATH_MAX - 1; name++) {
        char c = *name;
        if (unescape && c == '%' && isxdigit((unsigned char)name[1]) && isxdigit((unsigned char)name[2])) {
            c = (char)strtol((char[]){name[1], name[2], 0}, NULL, 16);
            name += 2;
        }
        tidy[length++] = (char)(c == '\\' ? '/' : c);
    }
    while (length > 0 && strchr(PADDING, tidy[length - 1])) {
        length--;
    }
    tidy[length] = 0;
}

void file_folder(const char *path, char folder[PATH_MAX])
{
    const int length = (int)(file_base_name(path) - path);
    snprintf(folder, PATH_MAX, "%.*s%s", length > 1 ? length - 1 : length, path, length > 0 ? "" : ".");
}

bool file_find_exactly(const char *owner, const char *name, char found[PATH_MAX])
{
    char folder[PATH_MAX];
    char tidy[PATH_MAX];
    file_folder(owner, folder);
    for (int unescape = 0; unescape < 2; unescape++) {
        tidy_name(name, unescape, tidy);
        if (tidy[0] && (find_below(folder, tidy, found) || (tidy[0] == '/' && find_below("", tidy, found)))) {
            return true;
        }
    }
    return false;
}

bool file_find(const char *owner, const char *name, char found[PATH_MAX])
{
    if (file_find_exactly(owner, name, found)) {
        return true;
    }
    char folder[PATH_MAX];
    char parent[PATH_MAX];
    char tidy[PATH_MAX];
    file_folder(owner, folder);
    tidy_name(name, true, tidy);
    if (!*file_base_name(tidy) || !join(parent, folder, "..", 2)) {
        return false;
    }
    for (const char *tail = strchr(tidy, '/'); tail; tail = strchr(tail + 1, '/')) {
        if (find_below(folder, tail, found) || find_below(parent, tail, found)) {
            return true;
        }
    }
    return find_nearby(folder, file_base_name(tidy), 2, &(int){100}, found) ||
           find_nearby(parent, file_base_name(tidy), 1, &(int){100}, found) ||
           find_nearby(parent, file_base_name(tidy), 2, &(int){100}, found);
}
