// The sun's shadow map: the model's depth as the sun sees it. It has two tiles, one of the whole model and a finer one
// round the eye. Each is kept until something moves or the eye leaves it.
#ifndef RENDER_SUN_H
#define RENDER_SUN_H

#include "camera.h"
#include "model/geometry.h"
#include "program.h"

// The texture unit after those of a material.
enum { SUN_UNIT = SLOT_COUNT };

typedef enum { SUN_WHOLE, SUN_NEAR, SUN_TILES } sun_tile;

// Zeroed, it has no texture yet.
typedef struct {
    render_texture depths;
    int side; // of a tile, in texels
    // In the sun's axes, in which Z points at it.
    rw_vec3 centres[SUN_TILES], halves[SUN_TILES];
    bool is_drawn[SUN_TILES];
} sun_map;

// What surface.frag needs to look a point up.
typedef struct {
    mat3s to_sun;
    vec4s scales[SUN_TILES]; // from the sun's axes to the texture; `w` is a texel's size in metres
    vec4s shifts[SUN_TILES]; // where the eye is in it; `w` is a texel's size as a share of the tile
} sun_lookup;

// If the tile is out of date, makes it the cleared target, and gives the view to draw into it.
bool sun_map_begin(sun_map *self, sun_tile tile, rw_box focus, rw_vec3 eye, projection *view);
// Also binds the texture.
sun_lookup sun_map_lookup(const sun_map *self, rw_vec3 eye);
// After something has moved, come or gone.
void sun_map_forget(sun_map *self);
void sun_map_destroy(sun_map *self);

#endif
