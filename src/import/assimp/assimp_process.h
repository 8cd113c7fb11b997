// Runs Assimp in a child process, so that its crashes and hangs become a message.
#ifndef IMPORT_ASSIMP_ASSIMP_PROCESS_H
#define IMPORT_ASSIMP_ASSIMP_PROCESS_H

#include "model/builder.h"

// Reads the file `builder->out->path`, of about `size` bytes, into a builder that has nothing but sources yet.
// `advice` ends the message if that fails.
bool import_with_assimp(size_t size, const char *advice, model_builder *builder);

#endif
