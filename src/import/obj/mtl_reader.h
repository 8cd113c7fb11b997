// Wavefront MTL: colour, glow, opacity and their textures.
#ifndef IMPORT_OBJ_MTL_READER_H
#define IMPORT_OBJ_MTL_READER_H

#include "model/builder.h"

// Adds a library's materials. It has a report of its own, since a bad library does not spoil the model.
bool read_mtl(bytes content, model_builder *builder, report *out);

#endif
