// Property sets and quantities, as text.
#ifndef IMPORT_IFC_PROPERTIES_H
#define IMPORT_IFC_PROPERTIES_H

#include "ifc_file.h"
#include "model/builder.h"

// Gives the builder's last element the sets of a product and of its type. `added` has, by entity, the number of each
// set that the builder has already.
bool add_property_sets(const ifc_file *file, entity product, model_builder *builder, uint32_t *added);

#endif
