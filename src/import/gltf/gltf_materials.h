// glTF materials and their images.
#ifndef IMPORT_GLTF_GLTF_MATERIALS_H
#define IMPORT_GLTF_GLTF_MATERIALS_H

#include "gltf_file.h"

// Adds every material, under the number that it has in the file.
bool gltf_add_materials(gltf_file *file);

// The JSON that gives the coordinate set and transform for one of a material's UV_SETS; or null.
const cJSON *gltf_uv_use(const cJSON *material_json, texture_slot slot);

enum { UV_KEY_SIZE = 32 };

// The attribute that such a use names, as "TEXCOORD_0".
void gltf_uv_key(const cJSON *use, char key[UV_KEY_SIZE]);

#endif
