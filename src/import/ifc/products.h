// IFC's products as elements: their names, what they lie within, and whether they are things at all.
#ifndef IMPORT_IFC_PRODUCTS_H
#define IMPORT_IFC_PRODUCTS_H

#include "ifc_file.h"
#include "model/builder.h"

// Walls, rooms, storeys and the like, but not openings.
bool is_element(const ifc_file *file, entity which);

// Adds a product after all that it lies within, unless it has been added. `added` has, by entity, the number of each
// element and property set that the builder has.
bool add_element(const ifc_file *file, entity product, model_builder *builder, uint32_t *added);

// Says that an entity is part of a loop of references, and returns false.
bool fail_cycle(report *out, entity which);

#endif
