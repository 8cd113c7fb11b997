// The built-in typeface. Each glyph is drawn once at the very size that is asked for, so text is sharp at any scale.
#ifndef UI_FONT_H
#define UI_FONT_H

#include "base/list.h"
#include "base/pixels.h"
#include "render/opengl.h"

typedef struct {
    uint32_t character;
    int size;
    pixel_area in_atlas;
    int left, top; // from the pen on the baseline
    double advance;
} glyph;

// Zeroed, it is ready. The atlas's first texel is solid, for shapes that are no glyphs.
typedef struct {
    struct stbtt_fontinfo *face;
    GLuint atlas;
    LIST(glyph) glyphs; // in order of size and character
    pixel_area shelf;   // where the next goes, and the height of its row so far
    bool is_full;
} font;

// `size` is in pixels to the em. One that cannot be had has no area.
glyph font_glyph(font *self, uint32_t character, int size);
// For the start of a picture: makes the atlas, or empties one that is full.
void font_prepare(font *self);
void font_destroy(font *self);

#endif
