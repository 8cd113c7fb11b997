// An IFC file, open for questions: its entities, its units, and its relations.
// A file states a relation from a third entity, or from the far end. Here each can be followed from the end that needs
// it.
#ifndef IMPORT_IFC_IFC_FILE_H
#define IMPORT_IFC_IFC_FILE_H

#include "kinds.h"
#include "step_values.h"

typedef enum {
    LINK_WHOLE,     // from a part
    LINK_PART,      // and back
    LINK_CONTAINER, // from an element to its storey or room
    LINK_NEST,      // from a fitting to what it is on
    LINK_OPENING,   // from an element to each opening in it
    LINK_HOST,      // and back
    LINK_FILLED,    // from a door or window to its opening
    LINK_TYPE,
    LINK_PROPERTIES,
    LINK_MATERIAL,
    LINK_STYLE,   // from an item to its styled item, and from a material to its representation
    LINK_COLOURS, // from a face set
    LINK_GRID,    // from an axis
} link_kind;

typedef struct {
    link_kind kind;
    uint32_t to, next;
} ifc_link;

typedef struct {
    step_file step;
    uint32_t *first_links; // by entity
    LIST(ifc_link) links;
    double metres, radians; // for a unit of length and of angle; the first is zero if the file does not say
} ifc_file;

// Close it even after a failure.
bool ifc_open(bytes content, report *out, ifc_file *file);
void ifc_close(ifc_file *file);

static inline ifc_kind kind_of(entity which)
{
    return which && which->kind < IFC_FIRST_PRODUCT ? (ifc_kind)which->kind : IFC_OTHER;
}

// Whether its name in the file starts so.
static inline bool is_named(entity which, const char *start)
{
    return which && bytes_start_with(step_name(which), start);
}

static inline uint32_t number_of(const ifc_file *file, entity which)
{
    return (uint32_t)(which - file->step.entities.at);
}

// These two give null if there is none.
static inline entity entity_at(const ifc_file *file, step_value value)
{
    return step_reference(&file->step, value);
}

static inline entity child_of(const ifc_file *file, entity owner, size_t index)
{
    return entity_at(file, attribute(owner, index));
}

// The next entity that `*link` leads to, or null; `*link` starts as first_link gives it.
entity next_linked(const ifc_file *file, link_kind kind, uint32_t *link);

static inline uint32_t first_link(const ifc_file *file, entity from)
{
    return from ? file->first_links[number_of(file, from)] : NONE;
}

static inline entity linked(const ifc_file *file, entity from, link_kind kind)
{
    return next_linked(file, kind, &(uint32_t){first_link(file, from)});
}

// Attributes that every product has.
enum { PRODUCT_ID = 0, PRODUCT_NAME = 2, PRODUCT_OBJECT_TYPE = 4, PRODUCT_PLACEMENT = 5, PRODUCT_SHAPE = 6 };

#endif
