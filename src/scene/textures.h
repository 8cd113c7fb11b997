// Finds and decodes a scene's images.
#ifndef SCENE_TEXTURES_H
#define SCENE_TEXTURES_H

#include "scene.h"

typedef enum { TEXTURE_CHECK, TEXTURE_DECODE } texture_work;

// Sets the image's size, and if decoding, its pixels and mipmaps. One that is missing, undecodable or past the limit
// gets a warning and a size of zero. Different images may be loaded on different threads.
void texture_load(const scene *model, image *picture, const char *model_path, texture_work work);

// The side of the next mipmap.
static inline int halved(int side)
{
    return side > 1 ? side / 2 : 1;
}

#endif
