// Reads a file through Assimp, in this process. Only the importer's child calls it.
#ifndef IMPORT_ASSIMP_ASSIMP_READER_H
#define IMPORT_ASSIMP_ASSIMP_READER_H

#include "model/builder.h"

bool assimp_read(model_builder *builder);

#endif
