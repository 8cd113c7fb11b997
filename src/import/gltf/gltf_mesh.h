// Turns a glTF mesh into the builder's meshes, one for each primitive that has triangles.
#ifndef IMPORT_GLTF_GLTF_MESH_H
#define IMPORT_GLTF_GLTF_MESH_H

#include "gltf_file.h"

// How many the mesh claims to have; points and lines count for none.
double gltf_mesh_triangles(const gltf_file *file, const gltf_item *item);

// Sets the item's `number` and `count`. Does nothing for one that has been added.
bool gltf_add_mesh(gltf_file *file, gltf_item *item);

#endif
