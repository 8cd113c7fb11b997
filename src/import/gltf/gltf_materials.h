// glTF materials and their images.
#ifndef IMPORT_GLTF_GLTF_MATERIALS_H
#define IMPORT_GLTF_GLTF_MATERIALS_H

#include "gltf_file.h"

// Adds every material, under the number that it has in the file.
bool gltf_add_materials(gltf_file *file);

// The JSON that names the texture in one of a material's slots, with its coordinate set and transform; or null.
const cJSON *gltf_texture_use(const cJSON *material_json, texture_slot slot);

#endif
