#include "textures.h"
#include "platform/files.h"

#include <limits.h>
#include <stb_image.h>

enum {
    MAX_TEXTURE_SIZE = 16384,
    LEAST_OPAQUE = 250, // lossy formats leave an opaque alpha a little under 255
};

// Squaring stands in for the sRGB curve: close enough for averaging light, and the compiler can vectorise it.
static void shrink_row(const uint8_t *restrict upper, const uint8_t *restrict lower, size_t step, size_t width,
                       uint8_t *restrict row)
{
    for (size_t x = 0; x < width; x++) {
        for (size_t channel = 0; channel < 4; channel++) {
            const size_t at = 8 * x + channel;
            const int squares = upper[at] * upper[at] + upper[at + step] * upper[at + step] + lower[at] * lower[at] +
                                lower[at + step] * lower[at + step];
            row[4 * x + channel] = (uint8_t)(int)(sqrtf((float)squares) * 0.5f + 0.5f);
        }
    }
}

static void fill_mipmaps(uint8_t *pixels, int width, int height)
{
    for (; width > 1 || height > 1; width = halved(width), height = halved(height)) {
        const size_t pitch = 4 * (size_t)width;
        uint8_t *next = pixels + pitch * (size_t)height;
        for (size_t y = 0; y < (size_t)halved(height); y++) {
            const uint8_t *upper = pixels + 2 * y * pitch;
            const uint8_t *lower = height > 1 ? upper + pitch : upper;
            const size_t count = (size_t)halved(width);
            if (width > 1) {
                shrink_row(upper, lower, 4, count, next + 4 * y * count);
            } else {
                shrink_row(upper, lower, 0, 1, next + 4 * y);
            }
        }
        pixels = next;
    }
}

static size_t size_with_mipmaps(int width, int height)
{
    const size_t size = 4 * (size_t)width * (size_t)height;
    return width > 1 || height > 1 ? size + size_with_mipmaps(halved(width), halved(height)) : size;
}

// Returns null, or what is wrong.
static const char *decode(bytes content, texture *decoded)
{
    static const char UNDECODABLE[] = "cannot be decoded; save it as PNG or JPEG";
    // No format here packs more pixels than this into a byte, so a header that claims more is false.
    static const double BEST_RATIO = 10000;
    const stbi_uc *data = (const stbi_uc *)content.at;
    int width = 0;
    int height = 0;
    int channels = 0;
    if (content.size > INT_MAX || !stbi_info_from_memory(data, (int)content.size, &width, &height, &channels)) {
        return UNDECODABLE;
    }
    if (width > MAX_TEXTURE_SIZE || height > MAX_TEXTURE_SIZE) {
        return "is past the limit of 16384 pixels a side; scale it down";
    }
    if ((double)width * height > BEST_RATIO * (double)content.size) {
        return UNDECODABLE;
    }
    if (!decoded) {
        return NULL;
    }
    uint8_t *first = stbi_load_from_memory(data, (int)content.size, &width, &height, &channels, 4);
    uint8_t *pixels = first ? realloc(first, size_with_mipmaps(width, height)) : NULL;
    if (!pixels) {
        stbi_image_free(first);
        return UNDECODABLE;
    }
    *decoded = (texture){.width = width, .height = height, .pixels = pixels};
    const bool has_alpha_channel = channels == 2 || channels == 4;
    for (size_t i = 0; has_alpha_channel && !decoded->has_alpha && i < (size_t)width * (size_t)height; i++) {
        decoded->has_alpha = pixels[4 * i + 3] < LEAST_OPAQUE;
    }
    fill_mipmaps(pixels, width, height);
    return NULL;
}

void texture_load(const model *source, const image *picture, report *out, texture *decoded)
{
    const char *name = model_string(source, picture->name);
    const char *fault = "is missing; put it beside the model";
    if (picture->owner == 0) {
        fault = decode((bytes){source->embedded.at + picture->first, picture->size}, decoded);
    } else if (picture->path != 0) {
        bytes content = {0};
        const char *reason = file_read(model_string(source, picture->path), out, &content);
        if (reason && !out->is_cancelled) {
            say("%s: drawing a plain colour, because the texture \"%.200s\" cannot be read: %s", out->path, name,
                reason);
        }
        fault = reason ? NULL : decode(content, decoded);
        file_free(content);
    }
    if (fault) {
        say("%s: drawing a plain colour, because the texture \"%.200s\" %s", out->path, name, fault);
    }
}
