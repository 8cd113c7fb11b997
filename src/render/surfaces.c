#include "surfaces.h"

#include <stdio.h>

enum {
    NORMALS = 1,
    COLOURS = 2,
    BASE_TEXTURE = 4,
    GLOW_TEXTURE = 8,
    LIGHT_TEXTURE = 16,
    CUTOUT = 32,
    UNLIT = 64,
    PLAIN = 128,
    MOVING = 1 << 8,
};

typedef struct {
    const model *source;
    const geometry *shapes;
    const texture *textures;
    size_t batch_count;
    bool has_images;
} surface_inputs;

static GLuint upload(texture *picture)
{
    if (!picture->pixels) {
        return 0;
    }
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    GLuint made = 0;
    glGenTextures(1, &made);
    glBindTexture(GL_TEXTURE_2D, made);
    const uint8_t *pixels = picture->pixels;
    for (int mipmap = 0, width = picture->width, height = picture->height;;
         width = halved(width), height = halved(height)) {
        if (width <= largest && height <= largest) {
            glTexImage2D(GL_TEXTURE_2D, mipmap++, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        }
        if (width == 1 && height == 1) {
            break;
        }
        pixels += 4 * (size_t)width * (size_t)height;
    }
    free(picture->pixels);
    picture->pixels = NULL;
    return made;
}

static void set_up_sampler(GLuint sampler, GLint wrap)
{
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (GLAD_GL_EXT_texture_filter_anisotropic && !driver_is_software()) {
        GLfloat most = 1;
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most);
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, most);
    }
}

static void choose_textures(const surface_set *set, const surface_inputs *in, surface *made)
{
    material *values = &made->values;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        made->textures[slot] = values->image[slot] == NONE ? 0 : set->textures[values->image[slot]];
    }
    if (made->textures[SLOT_BASE]) {
        made->features |= BASE_TEXTURE;
    } else if (values->image[SLOT_BASE] != NONE) {
        values->unlit = false; // its light was in the texture
    }
    if (made->textures[SLOT_EXTRA]) {
        made->features |= values->extra_is_light ? LIGHT_TEXTURE : GLOW_TEXTURE;
    } else if (values->image[SLOT_EXTRA] != NONE && !values->extra_is_light) {
        // Without its texture a glow would be blank white, and the black under it blank black.
        for (int i = 0; i < 3; i++) {
            values->colour[i] = fmaxf(values->colour[i], 0.8f * values->glow[i]);
            values->glow[i] = 0;
        }
    }
    const bool has_holes = made->textures[SLOT_BASE] && in->textures[values->image[SLOT_BASE]].has_alpha;
    if (values->alpha == ALPHA_AUTO && values->colour[3] < 1) {
        values->alpha = ALPHA_BLEND;
    } else if (values->alpha == ALPHA_AUTO) {
        values->alpha = has_holes ? ALPHA_CUTOUT : ALPHA_OPAQUE;
    }
}

// Whether a batch says nothing of its colour: no material or a lit grey, in a model with hardly any others.
static bool is_plain(const surface_inputs *in, batch which)
{
    enum { FEW_BATCHES = 3 };
    static const float DARKEST_GREY = 0.4f;
    if (in->batch_count > FEW_BATCHES || in->has_images || in->shapes->colours || which.passable) {
        return false;
    }
    const material m = which.material == NONE ? default_material() : in->source->materials.at[which.material];
    return !m.unlit && m.glow[0] + m.glow[1] + m.glow[2] == 0 && m.colour[3] == 1 && m.colour[0] > DARKEST_GREY &&
           m.colour[1] == m.colour[0] && m.colour[2] == m.colour[0];
}

static surface surface_of(const surface_set *set, const surface_inputs *in, batch which)
{
    const bool plain = is_plain(in, which);
    surface made = {.values = which.material == NONE || plain ? default_material()
                                                              : in->source->materials.at[which.material]};
    if (which.material == NONE && !plain && !in->shapes->colours) {
        made.values.colour[0] = made.values.colour[1] = made.values.colour[2] = 0.9f;
    }
    choose_textures(set, in, &made);
    if (which.passable) {
        // A green veil, whatever it was.
        made = (surface){.values = default_material()};
        memcpy(made.values.colour, (float[]){0.35f, 0.85f, 0.6f, 0.16f}, sizeof made.values.colour);
        made.values.alpha = ALPHA_BLEND;
    }
    made.is_blended = made.values.alpha == ALPHA_BLEND;
    if (made.values.unlit) {
        made.features |= UNLIT;
    } else if (in->shapes->normals) {
        made.features |= NORMALS;
    }
    if (in->shapes->colours) {
        made.features |= COLOURS;
    } else if (plain) {
        made.features |= PLAIN;
    }
    if (made.values.alpha == ALPHA_CUTOUT) {
        made.features |= CUTOUT;
    }
    return made;
}

bool surfaces_create(surface_set *set, const model *source, const geometry *shapes, texture *textures,
                     const draw_order *sorted)
{
    *set = (surface_set){.at = malloc(sorted->batches.count * sizeof *set->at),
                         .textures = malloc((source->images.count + 1) * sizeof *set->textures)};
    if (!set->at || !set->textures) {
        return false;
    }
    for (; set->texture_count < source->images.count; set->texture_count++) {
        set->textures[set->texture_count] = upload(&textures[set->texture_count]);
    }
    const surface_inputs in = {source, shapes, textures, sorted->batches.count, model_drawn_images(source) > 0};
    for (size_t i = 0; i < sorted->batches.count; i++) {
        set->at[i] = surface_of(set, &in, sorted->batches.at[i]);
    }
    glGenSamplers(2, set->samplers);
    set_up_sampler(set->samplers[0], GL_REPEAT);
    set_up_sampler(set->samplers[1], GL_CLAMP_TO_EDGE);
    return true;
}

void surfaces_destroy(surface_set *set)
{
    for (int i = 0; i < SURFACE_VARIANTS; i++) {
        glDeleteProgram(set->programs[i].id);
    }
    glDeleteSamplers(2, set->samplers);
    glDeleteTextures((GLsizei)set->texture_count, set->textures);
    free(set->textures);
    free(set->at);
}

static surface_program build_variant(unsigned features)
{
    static const char *const NAMES[] = {"NORMALS", "COLOURS", "BASE_TEXTURE", "GLOW_TEXTURE", "LIGHT_TEXTURE",
                                        "CUTOUT",  "UNLIT",   "PLAIN",        "MOVING"};
    char defines[256] = "";
    size_t length = 0;
    for (size_t bit = 0; bit < sizeof NAMES / sizeof *NAMES; bit++) {
        if (features >> bit & 1) {
            length += (size_t)snprintf(defines + length, sizeof defines - length, "#define %s\n", NAMES[bit]);
        }
    }
    const GLuint id = program_build(defines, surface_vert, surface_frag);
    glUseProgram(id);
    glUniform1i(glGetUniformLocation(id, "extra_image"), SLOT_EXTRA);
    return (surface_program){id,
                             glGetUniformLocation(id, "view_projection"),
                             glGetUniformLocation(id, "eye"),
                             glGetUniformLocation(id, "motion"),
                             glGetUniformLocation(id, "uv_change"),
                             glGetUniformLocation(id, "tint"),
                             glGetUniformLocation(id, "glow"),
                             glGetUniformLocation(id, "cutoff")};
}

void surfaces_use(surface_set *set, uint32_t batch_number, const projection *lens, const transform *motion)
{
    const surface *used = &set->at[batch_number];
    const material *values = &used->values;
    const unsigned features = used->features | (motion ? MOVING : 0);
    surface_program *program = &set->programs[features];
    if (!program->id) {
        *program = build_variant(features);
    }
    glUseProgram(program->id);
    // Building models are full of faces in one plane, such as a slab's edge in a wall. Setting batches apart in depth,
    // by a little more than the rasteriser's error, lets the same one win everywhere. glPolygonOffset would have a
    // software driver compile code for each value.
    mat4s view_projection = lens->view_projection;
    view_projection.m32 *= 1 - 2.5e-5f * (float)(batch_number % 13);
    glUniformMatrix4fv(program->view_projection, 1, GL_FALSE, (const GLfloat *)view_projection.raw);
    glUniform3fv(program->eye, 1, lens->eye.raw);
    if (motion) {
        const position columns[] = {position_of(motion->x), position_of(motion->y), position_of(motion->z),
                                    position_of(v3_sub(motion->origin, v3_of(lens->eye.raw)))};
        glUniformMatrix4x3fv(program->motion, 1, GL_FALSE, (const GLfloat *)columns);
    }
    glUniform4f(program->uv_change, values->uv_scale[0], values->uv_scale[1], values->uv_offset[0],
                values->uv_offset[1]);
    glUniform4fv(program->tint, 1, values->colour);
    glUniform3fv(program->glow, 1, values->glow);
    glUniform1f(program->cutoff, values->cutoff);
    for (GLuint slot = 0; slot < SLOT_COUNT; slot++) {
        if (used->textures[slot]) {
            glActiveTexture(GL_TEXTURE0 + slot);
            glBindTexture(GL_TEXTURE_2D, used->textures[slot]);
            glBindSampler(slot, set->samplers[values->clamped ? 1 : 0]);
        }
    }
}
