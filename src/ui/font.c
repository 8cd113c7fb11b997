#include "font.h"
#include <stb_truetype.h>
#include <string.h>

enum { ATLAS_SIDE = 1024 };

extern const char typeface[];

static void upload(pixel_area area, const uint8_t *coverage)
{
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, GL_RED, GL_UNSIGNED_BYTE, coverage);
}

void font_prepare(font *self)
{
    if (self->atlas == 0) {
        glGenTextures(1, &self->atlas);
        glBindTexture(GL_TEXTURE_2D, self->atlas);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        upload((pixel_area){0, 0, 1, 1}, &(uint8_t){UINT8_MAX});
        self->face = malloc(sizeof *self->face);
        self->is_full = self->face && stbtt_InitFont(self->face, (const unsigned char *)typeface, 0);
    }
    if (self->is_full) {
        self->glyphs.count = 0;
        self->shelf = (pixel_area){1, 0, 0, 1};
        self->is_full = false;
    }
}

static glyph draw_glyph(font *self, uint32_t character, int size)
{
    const float scale = stbtt_ScaleForMappingEmToPixels(self->face, (float)size);
    glyph made = {.character = character, .size = size};
    pixel_area *area = &made.in_atlas;
    int advance = 0;
    stbtt_GetCodepointHMetrics(self->face, (int)character, &advance, NULL);
    made.advance = (double)(scale * (float)advance);
    uint8_t *coverage = stbtt_GetCodepointBitmap(self->face, scale, scale, (int)character, &area->width, &area->height,
                                                 &made.left, &made.top);
    if (self->shelf.x + area->width > ATLAS_SIDE) {
        self->shelf = (pixel_area){0, self->shelf.y + self->shelf.height, 0, 0};
    }
    self->is_full |= self->shelf.y + area->height > ATLAS_SIDE;
    if (coverage && !self->is_full) {
        area->x = self->shelf.x;
        area->y = self->shelf.y;
        self->shelf.x += area->width;
        self->shelf.height = area->height > self->shelf.height ? area->height : self->shelf.height;
        glBindTexture(GL_TEXTURE_2D, self->atlas);
        upload(*area, coverage);
    } else {
        *area = (pixel_area){0};
    }
    stbtt_FreeBitmap(coverage, NULL);
    return made;
}

glyph font_glyph(font *self, uint32_t character, int size)
{
    size_t low = 0;
    for (size_t high = self->glyphs.count; low < high;) {
        const size_t middle = (low + high) / 2;
        const glyph *old = &self->glyphs.at[middle];
        if (old->size == size && old->character == character) {
            return *old;
        }
        if (old->size < size || (old->size == size && old->character < character)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (!self->face || !list_reserve(&self->glyphs, 1)) {
        return (glyph){0};
    }
    memmove(self->glyphs.at + low + 1, self->glyphs.at + low, (self->glyphs.count++ - low) * sizeof(glyph));
    return self->glyphs.at[low] = draw_glyph(self, character, size);
}

void font_destroy(font *self)
{
    glDeleteTextures(1, &self->atlas);
    free(self->face);
    free(self->glyphs.at);
}
