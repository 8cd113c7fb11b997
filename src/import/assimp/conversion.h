// What the parts of the Assimp reader share while they turn its scene into builder calls.
#ifndef IMPORT_ASSIMP_CONVERSION_H
#define IMPORT_ASSIMP_CONVERSION_H

#include "assimp_reader.h"
#include <assimp/scene.h>

typedef struct {
    const struct aiScene *source;
    assimp_format format;
    model_builder *builder;
    report *out;
    bool is_from_blender;
    uint32_t *meshes;                // by Assimp's mesh; NONE until it is added
    uint32_t *images;                // by embedded texture
    unsigned (*uv_sets)[SLOT_COUNT]; // by material
} conversion;

static inline bytes text_of(const struct aiString *text)
{
    return (bytes){text->data, text->length};
}

static inline bool is_gltf(const conversion *c)
{
    return c->format == ASSIMP_GLTF_1 || c->format == ASSIMP_DRACO;
}

// Under the numbers that Assimp gives them.
bool assimp_add_materials(const conversion *c);

#endif
