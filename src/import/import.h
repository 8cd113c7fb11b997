// Files in, builder calls out. After a failure the builder still has to be freed.
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "model/builder.h"

// Reads the file `builder->out->path` with the reader for its extension, and finds the files that it names.
bool import_file(model_builder *builder);

// The same for a file that is already in memory. `name` has the extension.
bool import_content(bytes content, const char *name, model_builder *builder);

// For the top of main: if this process was started as Assimp's, does that work and exits.
void import_run_if_child(int argc, char **argv);

#endif
