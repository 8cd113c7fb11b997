// Decodes a model's images, within one budget that is met by halving the largest.
#ifndef IMPORT_TEXTURES_H
#define IMPORT_TEXTURES_H

#include "base/report.h"
#include "model/model.h"
#include "model/texture.h"

// Whether it is a picture that can be drawn, going by its header.
bool is_texture(bytes content);

// `decoded` is by image, and zeroed. An image that is missing, undecodable or past the limit gets a warning, and its
// texture stays so. With null they are only checked. It does not write to the report.
void textures_load(const model *source, report *out, texture *decoded);

#endif
