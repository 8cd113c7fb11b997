// An image's pixels. Like a geometry they are large, and are let go once the graphics card has them.
#ifndef MODEL_TEXTURE_H
#define MODEL_TEXTURE_H

#include <stdbool.h>
#include <stdint.h>

// Zeroed, it stands for an image that is missing or cannot be decoded.
typedef struct {
    int width, height;
    bool has_alpha;      // some pixel is not opaque
    bool has_part_alpha; // many of those are not clear either, as they would be round a cut-out
    uint8_t *pixels;     // RGBA, each mipmap after the last
} texture;

// The side of the next mipmap.
static inline int halved(int side)
{
    return side > 1 ? side / 2 : 1;
}

#endif
