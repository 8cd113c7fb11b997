// Turns a glTF mesh into the builder's meshes, one for each primitive that has triangles.
#ifndef IMPORT_GLTF_GLTF_MESH_H
#define IMPORT_GLTF_GLTF_MESH_H

#include "gltf_file.h"

// How many the mesh claims to have; points and lines count for none.
double gltf_mesh_triangles(const gltf_file *file, const gltf_item *item);

typedef struct {
    uint32_t first, count;
} mesh_run;

// Adds it only once, but for a node that has its own weights or a skin.
bool gltf_add_mesh(gltf_file *file, const cJSON *node, gltf_item *item, mesh_run *added);

#endif
