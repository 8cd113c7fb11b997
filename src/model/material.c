#include "material.h"
#include "base/vec.h"

material default_material(void)
{
    return (material){.colour = {1, 1, 1, 1},
                      .image = {NONE, NONE, NONE},
                      .uv_scale = {1, 1},
                      .light_strength = 1,
                      .mask_alphas = {0, 1},
                      .cutoff = 0.5f};
}

void encode_colours(material *surface)
{
    for (int i = 0; i < 3; i++) {
        surface->colour[i] = (float)srgb_from_linear((double)surface->colour[i]);
        surface->glow[i] = (float)srgb_from_linear((double)surface->glow[i]);
    }
}

void let_textures_replace_colours(material *surface)
{
    surface->colour_is_stand_in = true;
    surface->mask_may_be_alpha = true;
    float *glow = surface->glow;
    if (surface->image[SLOT_EXTRA] != NONE && glow[0] + glow[1] + glow[2] == 0) {
        glow[0] = glow[1] = glow[2] = 1;
    }
}

double srgb_from_linear(double linear)
{
    return linear <= 0.0031308 ? 12.92 * greater(linear, 0) : 1.055 * pow(lesser(linear, 1), 1 / 2.4) - 0.055;
}
