// Decodes a model's images.
#ifndef IMPORT_TEXTURES_H
#define IMPORT_TEXTURES_H

#include "base/report.h"
#include "model/model.h"
#include "model/texture.h"

// An image that is missing, undecodable or past the limit gets a warning, and its texture stays zeroed. With a null
// texture it is only checked. Different images may be loaded on different threads.
void texture_load(const model *source, const image *picture, report *out, texture *decoded);

#endif
