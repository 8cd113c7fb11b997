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
    MASK_TEXTURE = 1 << 9,
    SUN = 1 << 10,
};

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

static GLuint sampler_for(surface_set *set, sampling how)
{
    static const GLint WRAPS[WRAP_COUNT] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    GLuint *sampler = &set->samplers[(how.across * WRAP_COUNT + how.down) * 2 + (how.is_sharp ? 1 : 0)];
    if (*sampler != 0) {
        return *sampler;
    }
    glGenSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, WRAPS[how.across]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, WRAPS[how.down]);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, how.is_sharp ? GL_NEAREST : GL_LINEAR);
    if (HAS_ANISOTROPY && !how.is_sharp && !driver_is_software()) {
        GLfloat most = 1;
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most);
        glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, most);
    }
    return *sampler;
}

static void choose_textures(const surface_set *set, surface *made)
{
    material *values = &made->values;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        made->textures[slot] = values->image[slot] == NONE ? 0 : set->textures[values->image[slot]];
    }
    if (made->textures[SLOT_BASE]) {
        made->features |= BASE_TEXTURE;
        for (int i = 0; values->colour_is_stand_in && i < 3; i++) {
            values->colour[i] = 1;
        }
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
}

static void choose_mask(const surface_set *set, surface *made)
{
    const material *values = &made->values;
    const uint32_t number = values->image[SLOT_MASK];
    // Exporters name the base texture again to say that its alpha counts, whether or not it has any.
    if (!made->textures[SLOT_MASK] || (values->mask_may_be_alpha && number == values->image[SLOT_BASE])) {
        made->textures[SLOT_MASK] = 0;
        return;
    }
    made->features |= MASK_TEXTURE;
    made->mask_weights[0] = values->mask_alphas[0];
    made->mask_weights[values->mask_may_be_alpha && set->pictures[number].has_alpha ? 2 : 1] =
        values->mask_alphas[1] - values->mask_alphas[0];
}

static void choose_passes(const surface_set *set, surface *made)
{
    // Lossy images leave an opaque alpha a little under 1.
    static const float SOLID = 0.98f;
    material *values = &made->values;
    const texture base = made->textures[SLOT_BASE] ? set->pictures[values->image[SLOT_BASE]] : (texture){0};
    const bool has_mask = made->textures[SLOT_MASK] != 0;
    const bool varies = base.has_alpha || has_mask || (set->has_vertex_alpha && values->alpha != ALPHA_AUTO);
    const bool may_be_solid = values->colour[3] >= SOLID;
    if (values->alpha == ALPHA_AUTO) {
        values->alpha = may_be_solid && !base.has_part_alpha && !has_mask ? ALPHA_CUTOUT : ALPHA_BLEND;
    }
    if (values->alpha == ALPHA_BLEND) {
        values->cutoff = SOLID;
    }
    made->is_in[PASS_SHADOW] = values->alpha != ALPHA_BLEND || may_be_solid;
    const bool is_self_lit = values->unlit || values->glow[0] + values->glow[1] + values->glow[2] > 0;
    made->is_in[is_self_lit ? PASS_SELF_LIT : PASS_SHADED] = made->is_in[PASS_SHADOW];
    made->is_in[PASS_BLENDED] = values->alpha == ALPHA_BLEND && (varies || !may_be_solid);
    if (values->alpha != ALPHA_OPAQUE && (varies || values->colour[3] < values->cutoff)) {
        made->features |= CUTOUT;
    }
}

// Whether a batch says nothing of its colour: no material or a lit grey, in a model with hardly any others.
static bool is_plain(const surface_set *set, const model *source, batch which)
{
    static const float DARKEST_GREY = 0.4f;
    if (!set->is_colourless || which.is_veil) {
        return false;
    }
    const material m = which.material == NONE ? default_material() : source->materials.at[which.material];
    return !m.unlit && m.glow[0] + m.glow[1] + m.glow[2] == 0 && m.colour[3] == 1 && m.colour[0] > DARKEST_GREY &&
           m.colour[1] == m.colour[0] && m.colour[2] == m.colour[0];
}

static surface surface_of(const surface_set *set, const model *source, batch which, bool is_scan)
{
    const bool plain = is_plain(set, source, which);
    surface made = {.values =
                        which.material == NONE || plain ? default_material() : source->materials.at[which.material]};
    if (which.material == NONE && !plain && !set->has_colours) {
        made.values.colour[0] = made.values.colour[1] = made.values.colour[2] = 0.9f;
    }
    choose_textures(set, &made);
    choose_mask(set, &made);
    made.values.unlit |= is_scan && (set->has_colours || made.textures[SLOT_BASE]);
    if (which.is_veil) {
        // A green veil, whatever it was.
        made = (surface){.values = default_material()};
        memcpy(made.values.colour, (float[]){0.35f, 0.85f, 0.6f, 0.16f}, sizeof made.values.colour);
        made.values.alpha = ALPHA_BLEND;
    }
    choose_passes(set, &made);
    made.is_one_sided = which.is_one_sided;
    if (which.mover != NONE || which.mesh != NONE) {
        made.features |= MOVING;
    }
    if (made.values.unlit) {
        made.features |= UNLIT;
    } else if (set->has_normals) {
        made.features |= NORMALS;
    }
    if (set->has_colours) {
        made.features |= COLOURS;
    } else if (plain) {
        made.features |= PLAIN;
    }

    return made;
}

static bool has_vertex_alpha(const geometry *shapes)
{
    bool is_found = false;
    for (size_t i = 0; shapes->colours && i < shapes->vertex_count; i++) {
        is_found |= shapes->colours[i].rgba[3] < UINT8_MAX;
    }
    return is_found;
}

static int smaller_first(const void *left, const void *right)
{
    const batch *a = *(const batch *const *)left;
    const batch *b = *(const batch *const *)right;
    return a->area > b->area || (a->area == b->area && a > b) ? 1 : -1;
}

// Building models are full of faces in one plane, such as a slab's edge in a wall. Setting batches apart in depth,
// by a little more than the rasteriser's error, lets the same one win everywhere. That is the smaller, so a poster
// never sinks into its wall. glPolygonOffset would have a software driver compile code for each value.
static bool set_apart_in_depth(surface_set *set, const draw_order *sorted)
{
    static const float STEP = 2.5e-5f;
    static const float MOST = 2.4e-4f;
    const size_t count = sorted->batches.count;
    const batch **order = malloc((count + 1) * sizeof(batch *));
    if (!order) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        order[i] = &sorted->batches.at[i];
    }
    qsort((void *)order, count, sizeof(batch *), smaller_first);
    for (size_t rank = 0; rank < count; rank++) {
        set->at[order[rank] - sorted->batches.at].depth_factor = 1 - fminf(STEP, MOST / (float)count) * (float)rank;
    }
    set->at[count].depth_factor = 1 - MOST - STEP;
    free((void *)order);
    return true;
}

bool surfaces_create(surface_set *set, const model *source, const geometry *shapes, texture *textures)
{
    enum { FEW_MATERIALS = 3 };
    const size_t count = source->images.count;
    *set = (surface_set){.has_normals = shapes->normals != NULL,
                         .has_colours = shapes->colours != NULL,
                         .has_vertex_alpha = has_vertex_alpha(shapes),
                         .is_colourless = model_defined_materials(source) <= FEW_MATERIALS &&
                                          model_drawn_images(source) == 0 && !shapes->colours,
                         .pictures = malloc((count + 1) * sizeof *set->pictures),
                         .textures = malloc((count + 1) * sizeof *set->textures)};
    for (; set->pictures && set->textures && set->texture_count < count; set->texture_count++) {
        set->textures[set->texture_count] = upload(&textures[set->texture_count]);
        set->pictures[set->texture_count] = textures[set->texture_count];
    }
    return set->pictures && set->textures;
}

// Of the model's area.
typedef struct {
    float textured, fine;
} area_shares;

static area_shares measure_shares(const surface_set *set, const model *source, const draw_order *sorted)
{
    area_shares sums = {0};
    float whole = FLT_MIN;
    for (const batch *b = sorted->batches.at; b < list_end(&sorted->batches); b++) {
        const uint32_t number = b->material == NONE ? NONE : source->materials.at[b->material].image[SLOT_BASE];
        sums.textured += number != NONE && set->textures[number] ? b->area : 0;
        sums.fine += b->fine_area;
        whole += b->area;
    }
    return (area_shares){sums.textured / whole, sums.fine / whole};
}

bool surfaces_assign(surface_set *set, const model *source, const draw_order *sorted)
{
    static const float GROUND_COLOUR[4] = {0.62f, 0.65f, 0.58f, 1};
    const size_t count = sorted->batches.count;
    free(set->at);
    set->at = malloc((count + 1) * sizeof *set->at);
    if (!set->at) {
        return false;
    }
    const area_shares shares = measure_shares(set, source, sorted);
    set->is_dense = shares.fine > 0.9f;
    // A scan's colours already hold the light.
    const bool is_scan = set->is_dense && (set->has_colours || shares.textured > 0.9f);
    set->is_untextured = shares.textured < 0.5f;
    set->is_lit = false;
    for (size_t i = 0; i < count; i++) {
        set->at[i] = surface_of(set, source, sorted->batches.at[i], is_scan);
        set->is_lit |= set->at[i].is_in[PASS_SHADOW] && !set->at[i].values.unlit;
    }
    set->at[count] = (surface){.values = default_material()};
    memcpy(set->at[count].values.colour, GROUND_COLOUR, sizeof GROUND_COLOUR);
    return set_apart_in_depth(set, sorted);
}

void surfaces_destroy(surface_set *set)
{
    for (int i = 0; i < SURFACE_VARIANTS; i++) {
        glDeleteProgram(set->programs[i].id);
    }
    glDeleteSamplers(SAMPLERS, set->samplers);
    glDeleteTextures((GLsizei)set->texture_count, set->textures);
    free(set->textures);
    free(set->pictures);
    free(set->at);
}

static surface_program build_variant(unsigned features)
{
    static const char *const NAMES[] = {"NORMALS",       "COLOURS",      "BASE_TEXTURE", "GLOW_TEXTURE",
                                        "LIGHT_TEXTURE", "CUTOUT",       "UNLIT",        "PLAIN",
                                        "MOVING",        "MASK_TEXTURE", "SUN"};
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
    glUniform1i(glGetUniformLocation(id, "mask_image"), SLOT_MASK);
    glUniform1i(glGetUniformLocation(id, "sun_depths"), SUN_UNIT);
    return (surface_program){id,
                             glGetUniformLocation(id, "view_projection"),
                             glGetUniformLocation(id, "eye"),
                             glGetUniformLocation(id, "uv_change"),
                             glGetUniformLocation(id, "extra_has_base_uvs"),
                             glGetUniformLocation(id, "tint"),
                             glGetUniformLocation(id, "glow"),
                             glGetUniformLocation(id, "cutoff"),
                             glGetUniformLocation(id, "light_strength"),
                             glGetUniformLocation(id, "mask_weights"),
                             glGetUniformLocation(id, "to_sun"),
                             glGetUniformLocation(id, "sun_scales"),
                             glGetUniformLocation(id, "sun_shifts")};
}

static unsigned features_in(render_pass pass, unsigned features, bool has_sun)
{
    if (pass == PASS_SHADOW) {
        return UNLIT |
               (features & (features & CUTOUT ? MOVING | CUTOUT | COLOURS | BASE_TEXTURE | MASK_TEXTURE : MOVING));
    }
    features |= has_sun && !(features & UNLIT) ? SUN : 0;
    return pass == PASS_BLENDED ? features & ~(unsigned)CUTOUT : features;
}

void surfaces_use(surface_set *set, const surface *used, render_pass pass, const projection *lens,
                  const sun_lookup *sun)
{
    const material *values = &used->values;
    const unsigned features = features_in(pass, used->features, sun != NULL);
    surface_program *program = &set->programs[features];
    if (!program->id) {
        *program = build_variant(features);
    }
    glUseProgram(program->id);
    if (used->is_one_sided && pass != PASS_SHADOW) {
        glEnable(GL_CULL_FACE);
    } else {
        glDisable(GL_CULL_FACE);
    }
    mat4s view_projection = lens->view_projection;
    view_projection.m32 *= pass == PASS_SHADOW ? 1 : used->depth_factor;
    glUniformMatrix4fv(program->view_projection, 1, GL_FALSE, (const GLfloat *)view_projection.raw);
    glUniform3fv(program->eye, 1, lens->eye.raw);
    glUniform4f(program->uv_change, values->uv_scale[0], values->uv_scale[1], values->uv_offset[0],
                values->uv_offset[1]);
    glUniform1i(program->extra_has_base_uvs, values->extra_has_base_uvs);
    glUniform4fv(program->tint, 1, values->colour);
    glUniform3fv(program->glow, 1, values->glow);
    glUniform1f(program->cutoff, values->cutoff);
    glUniform1f(program->light_strength, values->light_strength);
    glUniform3fv(program->mask_weights, 1, used->mask_weights);
    if (sun) {
        glUniformMatrix3fv(program->to_sun, 1, GL_FALSE, (const GLfloat *)sun->to_sun.raw);
        glUniform4fv(program->sun_scales, SUN_TILES, (const GLfloat *)sun->scales);
        glUniform4fv(program->sun_shifts, SUN_TILES, (const GLfloat *)sun->shifts);
    }
    for (GLuint slot = 0; slot < SLOT_COUNT; slot++) {
        if (used->textures[slot]) {
            glActiveTexture(GL_TEXTURE0 + slot);
            glBindTexture(GL_TEXTURE_2D, used->textures[slot]);
            glBindSampler(slot, sampler_for(set, values->sampled[slot]));
        }
    }
}
