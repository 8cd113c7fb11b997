// How a surface is coloured.
#ifndef MODEL_MATERIAL_H
#define MODEL_MATERIAL_H

#include "base/string_pool.h"

typedef enum {
    ALPHA_AUTO, // the format does not say: the colour and the texture decide
    ALPHA_OPAQUE,
    ALPHA_CUTOUT,
    ALPHA_BLEND,
} alpha_mode;

typedef enum { SLOT_BASE, SLOT_EXTRA, SLOT_COUNT } texture_slot;

typedef struct {
    string_id name;
    float colour[4], glow[3];   // sRGB
    uint32_t image[SLOT_COUNT]; // or NONE
    float uv_scale[2], uv_offset[2];
    bool extra_is_light; // the extra image is baked light to multiply by, not a glow to add
    bool unlit, clamped;
    alpha_mode alpha;
    float cutoff;
} material;

// A picture as the model names it. Its pixels are a `texture`.
typedef struct {
    string_id name;     // as the model spells it
    string_id owner;    // the path of the file that names it; empty if it is embedded
    string_id path;     // where it was found; empty if it is embedded or missing
    size_t first, size; // of an embedded one, in the model's `embedded`
    bool is_drawn;      // false for normal maps and the like, which are only kept from being overwritten
} image;

material default_material(void);

// From glTF's name for it.
alpha_mode alpha_mode_named(const char *name, alpha_mode fallback);

// In the older formats, exporters leave a colour black when a texture replaces it.
void whiten_under_textures(material *surface);

double srgb_from_linear(double linear);

#endif
