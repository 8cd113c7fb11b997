// Turns glTF primitives into the scene's vertices and triangles.
#ifndef SCENE_GLTF_MESH_H
#define SCENE_GLTF_MESH_H

#include "gltf_file.h"
#include "transform.h"

// What the primitive claims to have; zero for points and lines.
size_t gltf_triangle_count(const gltf_file *file, const cJSON *primitive);

bool gltf_add_primitive(gltf_file *file, const cJSON *primitive, const transform *place, uint32_t node_name,
                        scene *model);

#endif
