// File names as text. Nothing here looks at a disk.
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "bytes.h"

enum { PATH_SIZE = 4096 };

// Zeroed, it is empty.
typedef struct {
    char names[2 * PATH_SIZE]; // each ended by a zero
    size_t count, size;
} path_list;

// False if there is no space for it.
bool path_list_add(path_list *list, const char *path);
const char *path_list_at(const path_list *list, size_t number);

const char *path_base_name(const char *path);

// The base name without its extension.
bytes path_stem(const char *path);

// "." for a bare name.
void path_folder(const char *path, char folder[PATH_SIZE]);

// False if the result is too long.
bool path_join(const char *folder, bytes name, char joined[PATH_SIZE]);

// `extension` has its dot, and may be in any letter case.
bool path_has_extension(const char *path, const char *extension);

#endif
