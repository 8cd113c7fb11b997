// How each batch of a model is shaded: its program, textures and colours.
#ifndef RENDER_SURFACES_H
#define RENDER_SURFACES_H

#include "batches.h"
#include "camera.h"
#include "model/texture.h"
#include "program.h"

enum { SURFACE_VARIANTS = 512 };

typedef struct {
    material values;
    unsigned features;
    GLuint textures[SLOT_COUNT];
    bool is_blended;
} surface;

typedef struct {
    GLuint id;
    GLint view_projection, eye, motion, uv_change, tint, glow, cutoff;
} surface_program;

typedef struct {
    surface *at; // one for each batch
    GLuint *textures;
    size_t texture_count;
    GLuint samplers[2];                         // repeating and clamped
    surface_program programs[SURFACE_VARIANTS]; // by features, each built when it is first used
} surface_set;

// Frees the textures' pixels. False when out of memory; destroy the set even then.
bool surfaces_create(surface_set *set, const model *source, const geometry *shapes, texture *textures,
                     const draw_order *sorted);
void surfaces_destroy(surface_set *set);

// `motion` is that of a batch with a joint, and otherwise null.
void surfaces_use(surface_set *set, uint32_t batch_number, const projection *lens, const transform *motion);

#endif
