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

typedef enum { SLOT_BASE, SLOT_EXTRA, SLOT_MASK, SLOT_COUNT } texture_slot;

// The first two slots have coordinates of their own. The mask has the base's.
enum { UV_SETS = SLOT_MASK };

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_COUNT } wrap_mode;

typedef struct {
    wrap_mode across, down;
    bool is_sharp; // texels are not blended when they are enlarged
} sampling;

typedef struct {
    string_id name;
    float colour[4], glow[3];   // sRGB
    uint32_t image[SLOT_COUNT]; // or NONE
    float uv_scale[2], uv_offset[2];
    sampling sampled[SLOT_COUNT];
    bool extra_is_light; // the extra image is baked light to multiply by, not a glow to add
    bool extra_has_base_uvs;
    float light_strength;    // of baked light: 0 to 1
    float mask_alphas[2];    // what alpha is multiplied by where the mask is black, and where it is white
    bool mask_may_be_alpha;  // its alpha is the mask if it has any; otherwise its red is
    bool colour_is_stand_in; // for the base texture, and so not used if that is there
    bool is_placeholder;     // the model names it, and nothing defines it
    bool unlit;
    alpha_mode alpha;
    float cutoff;
} material;

// A picture as the model names it. Its pixels are a `texture`.
typedef struct {
    string_id name;       // as the model spells it
    string_id owner;      // the path of the file that names it; empty if it is embedded
    string_id path;       // where it was found; empty if it is embedded or missing
    uint64_t first, size; // of an embedded one, in the model's `embedded`
    bool is_drawn;        // false for normal maps and the like, which are only kept from being overwritten
} image;

material default_material(void);

// In the older formats a texture takes the place of its colour, which is only there for programs that show none.
void let_textures_replace_colours(material *surface);

// For a file from Blender, which writes linear colours where other programs write sRGB.
void encode_colours(material *surface);

double srgb_from_linear(double linear);

#endif
