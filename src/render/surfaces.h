// How each batch of a model is shaded: its program, textures and colours.
#ifndef RENDER_SURFACES_H
#define RENDER_SURFACES_H

#include "batches.h"
#include "camera.h"
#include "model/texture.h"
#include "program.h"
#include "sun.h"

enum { SURFACE_VARIANTS = 2048, SAMPLERS = 2 * WRAP_COUNT * WRAP_COUNT };

// In the order of drawing. A blended surface that also has solid parts is in a solid pass too.
typedef enum {
    PASS_SHADOW,   // all that is solid, from the sun or from above
    PASS_SHADED,   // solid, and darkened where surfaces meet
    PASS_SELF_LIT, // solid, and unlit or glowing
    PASS_BLENDED,
    PASS_COUNT
} render_pass;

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
    GLint to_sun, sun_scales, sun_shifts;
} surface_program;

// Zeroed, it is empty.
typedef struct {
    surface *at; // one for each batch, and then the ground's
    bool has_normals, has_colours, has_vertex_alpha;
    bool is_colourless; // it has no images or vertex colours, and hardly any materials
    bool is_lit;        // anything in it is
    bool is_untextured; // most of its area is
    bool is_dense;      // it has small triangles even on its walls and floors, as a scan does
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
// With no sun, there is only the ambient light.
void surfaces_use(surface_set *set, const surface *used, render_pass pass, const projection *lens,
                  const sun_lookup *sun);

#endif
