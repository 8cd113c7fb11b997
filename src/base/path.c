#include "path.h"

#include <stdio.h>

const char *path_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bytes path_stem(const char *path)
{
    const char *name = path_base_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? (bytes){name, (size_t)(dot - name)} : bytes_of(name);
}

void path_folder(const char *path, char folder[PATH_SIZE])
{
    const char *slash = strrchr(path, '/');
    if (!slash) {
        snprintf(folder, PATH_SIZE, ".");
    } else if (slash == path) {
        snprintf(folder, PATH_SIZE, "/");
    } else {
        snprintf(folder, PATH_SIZE, "%.*s", (int)(slash - path), path);
    }
}

bool path_join(const char *folder, bytes name, char joined[PATH_SIZE])
{
    const char *separator = strcmp(folder, "/") == 0 ? "" : "/";
    return name.size < PATH_SIZE &&
           snprintf(joined, PATH_SIZE, "%s%s%.*s", folder, separator, (int)name.size, name.at) < PATH_SIZE;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && word_is(bytes_of(dot), extension);
}

bool path_list_add(path_list *list, const char *path)
{
    const size_t size = strlen(path) + 1;
    if (size > sizeof list->names - list->size) {
        return false;
    }
    memcpy(list->names + list->size, path, size);
    list->size += size;
    list->count++;
    return true;
}

const char *path_list_at(const path_list *list, size_t number)
{
    const char *path = list->names;
    while (number-- > 0) {
        path += strlen(path) + 1;
    }
    return path;
}
