// How each batch of a model is shaded: its program, textures and colours.
#ifndef RENDER_SURFACES_H
#define RENDER_SURFACES_H

#include "batches.h"
#include "camera.h"
#include "model/texture.h"
#include "program.h"

enum { SURFACE_VARIANTS = 1024, SAMPLERS = 2 * WRAP_COUNT * WRAP_COUNT };

// A blended surface that also has solid parts is drawn in both.
typedef enum { PASS_SOLID, PASS_BLENDED, PASS_COUNT } render_pass;

typedef struct {
    material values;
    unsigned features;
    GLuint textures[SLOT_COUNT];
    float mask_weights[3];
    float depth_factor;
    bool is_one_sided;
    bool is_in[PASS_COUNT];
} surface;

typedef struct {
    GLuint id;
    GLint view_projection, eye, uv_change, extra_has_base_uvs, tint, glow, cutoff, light_strength, mask_weights;
} surface_program;

// Zeroed, it is empty.
typedef struct {
    surface *at; // one for each batch, and then the ground's
    bool has_normals, has_colours, has_vertex_alpha;
    bool is_colourless; // it has no images or vertex colours, and hardly any materials
    texture *pictures;  // without their pixels
    GLuint *textures;
    size_t texture_count;
    GLuint samplers[SAMPLERS];                  // these and the programs are each made when first used
    surface_program programs[SURFACE_VARIANTS]; // by features
} surface_set;

// Frees the textures' pixels. False when out of memory; destroy the set even then.
bool surfaces_create(surface_set *set, const model *source, const geometry *shapes, texture *textures);
// Gives each batch its surface. False when out of memory.
bool surfaces_assign(surface_set *set, const model *source, const draw_order *sorted);
void surfaces_destroy(surface_set *set);
void surfaces_use(surface_set *set, const surface *used, render_pass pass, const projection *lens);

#endif
