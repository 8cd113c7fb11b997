// Opens a model's file, and finds the files that it names.
#ifndef SCENE_FILES_H
#define SCENE_FILES_H

#include "report.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

// A reader's input is always followed by a zero byte that `size` does not count.
typedef struct {
    const char *at;
    size_t size;
} bytes;

// Maps a regular file. Returns null, or the reason why not.
const char *file_map(const char *path, bytes *content);
void file_unmap(bytes content);

// Finds the file that `owner` calls `name`, however the exporter spelled it: with quotes, backslashes, a drive letter,
// %20 or the wrong case, or in a folder that has since moved to somewhere near.
bool file_find(const char *owner, const char *name, char found[PATH_MAX]);

// The same, but only where the name says: for data that a namesake nearby must never stand in for.
bool file_find_exactly(const char *owner, const char *name, char found[PATH_MAX]);

const char *file_base_name(const char *path);
void file_folder(const char *path, char folder[PATH_MAX]);
bool file_has_extension(const char *path, const char *extension);

static inline bool bytes_start_with(bytes content, const char *prefix)
{
    return content.size >= strlen(prefix) && memcmp(content.at, prefix, strlen(prefix)) == 0;
}

static inline bool bytes_contain(bytes content, const char *text)
{
    return memmem(content.at, content.size, text, strlen(text)) != NULL;
}

// Little-endian, as are the processors that the program runs on.
static inline uint32_t u32_at(const char *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

typedef enum {
    NUMBER_I8,
    NUMBER_U8,
    NUMBER_I16,
    NUMBER_U16,
    NUMBER_I32,
    NUMBER_U32,
    NUMBER_F32,
    NUMBER_F64
} number_type;

static inline size_t number_size(number_type type)
{
    return type <= NUMBER_U8 ? 1 : type <= NUMBER_U16 ? 2 : type <= NUMBER_F32 ? 4 : 8;
}

// The value that stands for 1 in a colour or another normalised number.
static inline double number_full_scale(number_type type)
{
    static const double FULL[] = {127, 255, 32767, 65535, 255, 255, 1, 1};
    return FULL[type];
}

static inline double number_at(const char *at, number_type type)
{
#define READ_AS(kind) (double)*(const kind *)memcpy(&(kind){0}, at, sizeof(kind))
    switch (type) {
    case NUMBER_I8:
        return READ_AS(int8_t);
    case NUMBER_U8:
        return READ_AS(uint8_t);
    case NUMBER_I16:
        return READ_AS(int16_t);
    case NUMBER_U16:
        return READ_AS(uint16_t);
    case NUMBER_I32:
        return READ_AS(int32_t);
    case NUMBER_U32:
        return READ_AS(uint32_t);
    case NUMBER_F32:
        return READ_AS(float);
    default:
        return READ_AS(double);
    }
#undef READ_AS
}

#endif
