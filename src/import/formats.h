// What a file is, going by its name.
#ifndef IMPORT_FORMATS_H
#define IMPORT_FORMATS_H

#include "readers.h"

// Null if roomwalk has none for it.
reader *reader_for(const char *path);

// Lower for a format that keeps more of a model; NONE if there is no reader for it.
uint32_t format_rank(const char *path);
bool is_archive_name(const char *path);
// For a model that roomwalk cannot read, how to get one that it can. Otherwise null.
const char *export_advice(const char *path);
// Whether it is named like a model, even one that roomwalk cannot read.
bool is_model_name(const char *path);

bool is_material_name(const char *path);

#endif
