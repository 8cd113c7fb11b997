#include "sun.h"

// High in the south-east, taking -Z as north, so that each wall of a square building has its own light.
static const rw_vec3 TO_SUN = {0.42, 0.62, 0.66};
// In metres: half of the near tile's width, and how far the eye may stray from its middle.
static const double NEAR_HALF = 11;
static const double STRAY = 3;

static transform sun_axes(void)
{
    return transform_frame(v3(0, 0, 0), v3_unit(TO_SUN), v3_unit(v3_cross(IDENTITY.y, TO_SUN)));
}

static transform to_sun_axes(void)
{
    const transform axes = sun_axes();
    return transform_undone(&axes);
}

static mat3s turn_to_sun(void)
{
    const transform back = to_sun_axes();
    mat3s turn;
    memcpy(turn.raw, (position[]){position_of(back.x), position_of(back.y), position_of(back.z)}, sizeof turn.raw);
    return turn;
}

static rw_vec3 in_sun_axes(rw_vec3 point)
{
    const transform back = to_sun_axes();
    return transform_direction(&back, point);
}

static bool needs_near_tile(const sun_map *self)
{
    return self->halves[SUN_WHOLE].x > 1.3 * NEAR_HALF;
}

static void create(sun_map *self, rw_box focus)
{
    self->side = driver_is_software() ? 1024 : 2048;
    self->depths = render_texture_create(GL_DEPTH_COMPONENT32F, GL_LINEAR, SUN_TILES * self->side, self->side);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    const transform back = to_sun_axes();
    const rw_box seen = transform_box(&back, focus);
    // The margin stays empty, so that all beyond the model is in the sun.
    const rw_vec3 half = v3_along(v3(0.1, 0.1, 0.1), v3_sub(seen.max, seen.min), 0.51);
    self->centres[SUN_WHOLE] = self->centres[SUN_NEAR] = v3_between(seen.min, seen.max, 0.5);
    self->halves[SUN_WHOLE] = v3(greater(half.x, half.y), greater(half.x, half.y), half.z);
    self->halves[SUN_NEAR] = v3(NEAR_HALF, NEAR_HALF, half.z);
}

// It moves by whole texels, so that the edges of shadows stay still.
static void follow_eye(sun_map *self, rw_vec3 eye)
{
    const rw_vec3 at = in_sun_axes(eye);
    rw_vec3 *centre = &self->centres[SUN_NEAR];
    if (!self->is_drawn[SUN_NEAR] || greater(fabs(at.x - centre->x), fabs(at.y - centre->y)) > STRAY) {
        const double texel = 2 * NEAR_HALF / self->side;
        *centre = v3(texel * round(at.x / texel), texel * round(at.y / texel), centre->z);
        self->is_drawn[SUN_NEAR] = false;
    }
}

bool sun_map_begin(sun_map *self, sun_tile tile, rw_box focus, rw_vec3 eye, projection *view)
{
    if (self->side == 0) {
        create(self, focus);
    }
    follow_eye(self, eye);
    if (self->is_drawn[tile] || (tile == SUN_NEAR && !needs_near_tile(self))) {
        return false;
    }
    self->is_drawn[tile] = true;
    const transform axes = sun_axes();
    const position centre = position_of(transform_point(&axes, self->centres[tile]));
    const rw_vec3 half = self->halves[tile];
    const mat4s lens = {{{(float)(1 / half.x), 0, 0, 0},
                         {0, (float)(1 / half.y), 0, 0},
                         {0, 0, (float)(0.5 / half.z), 0},
                         {0, 0, 0.5f, 1}}};
    mat3s small = turn_to_sun();
    mat4s turn = glms_mat4_identity();
    glm_mat4_ins3(small.raw, turn.raw);
    *view = (projection){.eye = {{centre.xyz[0], centre.xyz[1], centre.xyz[2]}},
                         .view_projection = glms_mat4_mul(lens, turn)};
    glBindFramebuffer(GL_FRAMEBUFFER, self->depths.framebuffer);
    glViewport((int)tile * self->side, 0, self->side, self->side);
    glScissor((int)tile * self->side, 0, self->side, self->side);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    return true;
}

sun_lookup sun_map_lookup(const sun_map *self, rw_vec3 eye)
{
    sun_lookup made = {.to_sun = turn_to_sun()};
    const vec2s stored = stored_depth();
    for (sun_tile tile = SUN_WHOLE; tile < SUN_TILES; tile++) {
        const rw_vec3 half = self->halves[tile];
        const rw_vec3 scale = {0.5 / half.x, 0.5 / half.y, 0.5 * (double)stored.x / half.z};
        const rw_vec3 at = v3_sub(in_sun_axes(eye), self->centres[tile]);
        made.scales[tile] = (vec4s){{(float)scale.x, (float)scale.y, (float)scale.z, (float)(2 * half.x / self->side)}};
        made.shifts[tile] = (vec4s){{(float)(at.x * scale.x), (float)(at.y * scale.y),
                                     (float)(at.z * scale.z) + 0.5f * stored.x + stored.y, 1 / (float)self->side}};
    }
    if (!needs_near_tile(self)) {
        made.shifts[SUN_NEAR].x = FLT_MAX; // nothing is in it
    }
    glActiveTexture(GL_TEXTURE0 + SUN_UNIT);
    glBindTexture(GL_TEXTURE_2D, self->depths.image);
    return made;
}

void sun_map_forget(sun_map *self)
{
    self->is_drawn[SUN_WHOLE] = self->is_drawn[SUN_NEAR] = false;
}

void sun_map_destroy(sun_map *self)
{
    render_texture_destroy(&self->depths);
    *self = (sun_map){0};
}
