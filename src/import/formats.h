// What a file is, going by its name.
#ifndef IMPORT_FORMATS_H
#define IMPORT_FORMATS_H

#include "readers.h"

// Null if roomwalk has none for it.
reader *reader_for(const char *path);

// Whether it is named like a model, even one that roomwalk cannot read.
bool is_model_name(const char *path);

bool is_material_name(const char *path);

#endif
