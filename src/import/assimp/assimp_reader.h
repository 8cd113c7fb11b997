// Reads a file through Assimp, in this process. Only the importer's child calls it.
#ifndef IMPORT_ASSIMP_ASSIMP_READER_H
#define IMPORT_ASSIMP_ASSIMP_READER_H

#include "model/builder.h"

typedef enum {
    ASSIMP_FBX,
    ASSIMP_DAE,
    ASSIMP_3DS,
    ASSIMP_GLTF_1,
    ASSIMP_DRACO, // a GLB of bare primitives, which keep both their sets of texture coordinates
} assimp_format;

// With no content, it reads the file `builder->out->path`.
bool assimp_read(assimp_format format, bytes content, model_builder *builder);

#endif
