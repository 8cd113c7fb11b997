// What a PLY file's header says its body holds.
#ifndef IMPORT_PLY_PLY_HEADER_H
#define IMPORT_PLY_PLY_HEADER_H

#include "base/list.h"
#include "base/text.h"
#include "import/numbers.h"

typedef enum { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_encoding;

typedef enum {
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_NX,
    FIELD_NY,
    FIELD_NZ,
    FIELD_RED,
    FIELD_GREEN,
    FIELD_BLUE,
    FIELD_U,
    FIELD_V,
    FIELD_TEXTURE,
    FIELD_CORNERS,    // a list
    FIELD_CORNER_UVS, // a list
    FIELD_OTHER,
    FIELD_COUNT,
} ply_field;

typedef struct {
    ply_field field;
    number_type type, count_type;
    bool is_list;
} ply_property;

typedef struct {
    bytes name;
    size_t count;
    size_t first_property, property_count;
    bool has[FIELD_COUNT];
    double full_colour; // the value of a channel at its brightest
} ply_element;

typedef struct {
    ply_encoding encoding;
    LIST(ply_element) elements;
    LIST(ply_property) properties;
    LIST(bytes) textures;
} ply_header;

// Leaves `in` at the body. Refuses a header that promises more than the body can hold. Free it even after a failure.
bool ply_header_read(text *in, ply_header *header);
void ply_header_free(ply_header *header);

#endif
