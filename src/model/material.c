#include "material.h"
#include "base/vec.h"

material default_material(void)
{
    return (material){.colour = {1, 1, 1, 1}, .image = {NONE, NONE}, .uv_scale = {1, 1}, .cutoff = 0.5f};
}

alpha_mode alpha_mode_named(const char *name, alpha_mode fallback)
{
    if (strcmp(name, "BLEND") == 0) {
        return ALPHA_BLEND;
    }
    return strcmp(name, "MASK") == 0 ? ALPHA_CUTOUT : fallback;
}

static void whiten_if_black(float rgb[3])
{
    if (rgb[0] + rgb[1] + rgb[2] == 0) {
        rgb[0] = rgb[1] = rgb[2] = 1;
    }
}

void whiten_under_textures(material *surface)
{
    if (surface->image[SLOT_BASE] != NONE) {
        whiten_if_black(surface->colour);
    }
    if (surface->image[SLOT_EXTRA] != NONE && !surface->extra_is_light) {
        whiten_if_black(surface->glow);
    }
}

double srgb_from_linear(double linear)
{
    return linear <= 0.0031308 ? 12.92 * greater(linear, 0) : 1.055 * pow(lesser(linear, 1), 1 / 2.4) - 0.055;
}
