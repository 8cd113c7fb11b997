// Sizes, areas and colours, for pictures and plans alike.
#ifndef BASE_PIXELS_H
#define BASE_PIXELS_H

#include <roomwalk/shapes2d.h>

typedef struct {
    int width, height;
} pixel_size;

typedef struct {
    int x, y, width, height;
} pixel_area;

typedef struct {
    rw_vec2 min, max;
} rectangle;

typedef struct {
    uint8_t rgba[4]; // sRGB
} packed_colour;

#endif
