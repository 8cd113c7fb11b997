// Draco has no C interface, but Assimp holds a decoder. It is handed a file of our own making with only the compressed
// primitives, so that nodes, materials and everything else are read as in any other glTF file.
#ifndef IMPORT_GLTF_GLTF_DRACO_H
#define IMPORT_GLTF_GLTF_DRACO_H

#include "gltf_file.h"

// Null for a primitive that is not compressed, or that also has its data in the clear.
const cJSON *gltf_draco_of(const gltf_file *file, const cJSON *primitive);
// Fills `file->unpacked`, and sets each mesh's `first_unpacked`. Triangles count from their mesh's first vertex.
bool gltf_unpack_draco(gltf_file *file);

#endif
