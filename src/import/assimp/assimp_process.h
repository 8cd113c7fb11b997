// Runs Assimp in a child process, so that its crashes, hangs and greed become a message.
#ifndef IMPORT_ASSIMP_ASSIMP_PROCESS_H
#define IMPORT_ASSIMP_ASSIMP_PROCESS_H

#include "assimp_reader.h"

// Reads `content` into a builder that has nothing but sources yet. With no content, it reads `builder->out->path`.
bool import_with_assimp(assimp_format format, bytes content, model_builder *builder);

#endif
