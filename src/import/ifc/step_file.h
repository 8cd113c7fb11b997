// The text of a STEP file (ISO 10303-21): numbered entities, each a name and a list of values.
//
// One pass makes a tidy copy, with no blanks, comments or line breaks, in capitals outside strings, and finds where
// each entity is. Values are read from that copy only when they are asked for, so most of a file is never parsed.
#ifndef IMPORT_IFC_STEP_FILE_H
#define IMPORT_IFC_STEP_FILE_H

#include "base/report.h"
#include "base/string_pool.h"

// In the tidy copy this stands at both ends of a string, and is never inside one.
enum { STEP_QUOTE = 1 };

typedef struct {
    const char *values; // at their opening bracket; the entity's name is before it, and a zero byte after them
    uint64_t id;
    uint16_t kind, name_length;
} step_entity;

// Zeroed, it is empty.
typedef struct {
    char *text;
    LIST(step_entity) entities;
    uint32_t *slots; // a hash table of their numbers, by id
    size_t slot_mask;
} step_file;

// `kinds` numbers the names that matter; any other has kind 0. Close the file even after a failure.
bool step_open(bytes content, const name_index *kinds, report *out, step_file *file);
void step_close(step_file *file);

// Null if there is none.
const step_entity *step_find(const step_file *file, uint64_t id);

static inline bytes step_name(const step_entity *which)
{
    return (bytes){which->values - which->name_length, which->name_length};
}

#endif
