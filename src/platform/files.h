// Reads files and folders, and tells whether two names are one file.
#ifndef PLATFORM_FILES_H
#define PLATFORM_FILES_H

#include "base/path.h"
#include "base/report.h"

// Reads a regular file into memory of our own: a mapping would fault if an exporter cut the file short meanwhile.
// Returns null, or the reason why not. `out` is asked whether to go on.
const char *file_read(const char *path, report *out, bytes *content);

// Zeroed space for content of this size that comes from elsewhere, and its final zero. Null when out of memory.
char *file_allocate(size_t size);
// Takes an empty one.
void file_free(bytes content);

typedef enum { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } file_kind;

// It changes whenever the file is saved, replaced, made or removed.
uint64_t file_stamp(const char *path);

// Through any links.
file_kind file_kind_of(const char *path);

// The absolute path with every link followed, even a last one that leads to no file yet. False if its folder is absent.
bool file_resolve(const char *path, char resolved[PATH_SIZE]);

// Whether writing the one would replace the other. Devices such as /dev/null may be shared.
bool files_are_one(const char *a, const char *b);

bool file_is_standard_input(const char *path);
bool file_is_standard_output(const char *path);

// Calls `visit` with each name in the folder, in order. Links to folders do not count as folders.
void folder_list(const char *folder, void (*visit)(void *context, const char *name, bool is_folder), void *context);

#endif
