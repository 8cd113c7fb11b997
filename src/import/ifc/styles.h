// Colours: from a face's or an item's style, or else from the element's material.
// A paint is one number for a colour, which any thread can work out. Only later does it become a material.
#ifndef IMPORT_IFC_STYLES_H
#define IMPORT_IFC_STYLES_H

#include "ifc_file.h"
#include "model/builder.h"

// Other paints are a surface style's, or a plain colour.
enum { NO_PAINT, GLASS_PAINT };

// `outer` if the item has no style of its own.
uint32_t paint_of_item(const ifc_file *file, entity item, uint32_t outer);

// Calls `visit` for each material of a product, or if it has none, of its type.
void visit_materials(const ifc_file *file, entity product, void (*visit)(void *context, entity found), void *context);

// Of the first of its materials that has one.
uint32_t paint_of_product(const ifc_file *file, entity product);

// A face set's colours, one for each face in turn. `free(colours.paints.at)` ends them.
typedef struct {
    LIST(uint32_t) paints;
    step_value next;
} face_colours;

// False when out of memory.
bool face_colours_read(const ifc_file *file, entity face_set, face_colours *colours);
uint32_t face_colours_next(face_colours *colours, uint32_t outer);

// The builder's material for a paint, or NONE for no paint. `known` keeps those that have been added.
bool material_for_paint(const ifc_file *file, uint32_t paint, model_builder *builder, name_index *known,
                        uint32_t *number);

#endif
