#include "screenshot.h"
#include "platform/files.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>

// RGB, with the bottom row first. Null when out of memory.
static uint8_t *read_pixels(const target *picture, png_image *png)
{
    const size_t count = (size_t)picture->size.width * (size_t)picture->size.height;
    uint8_t *pixels = malloc(4 * count);
    if (pixels) {
        target_read(picture, pixels);
    }
    for (size_t i = 0; pixels && i < count; i++) {
        memmove(pixels + 3 * i, pixels + 4 * i, 3);
    }
    *png = (png_image){.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->size.width,
                       .height = (png_uint_32)picture->size.height,
                       .format = PNG_FORMAT_RGB};
    return pixels;
}

void write_png(const target *picture, output *out)
{
    png_image png;
    uint8_t *pixels = read_pixels(picture, &png);
    png.flags = PNG_IMAGE_FLAG_FAST;
    // A negative stride starts from the last row.
    if (!pixels || !png_image_write_to_stdio(&png, output_stream(out), 0, pixels, -3 * picture->size.width, NULL)) {
        output_fail(out, ENOMEM);
    }
    free(pixels);
}

void write_png_in_base64(const target *picture, FILE *file)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    png_image png;
    uint8_t *pixels = read_pixels(picture, &png);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *packed = calloc(size + 2, 1);
    if (!pixels || !packed ||
        !png_image_write_to_memory(&png, packed, &size, 0, pixels, -3 * picture->size.width, NULL)) {
        size = 0;
    }
    for (size_t i = 0; i < size; i += 3) {
        const unsigned group = (unsigned)packed[i] << 16 | (unsigned)packed[i + 1] << 8 | packed[i + 2];
        for (size_t k = 0; k < 4; k++) {
            fputc(i + k <= size ? DIGITS[group >> (18 - 6 * k) & 63] : '=', file);
        }
    }
    free(packed);
    free(pixels);
}

void next_screenshot_name(char name[SCREENSHOT_NAME_SIZE])
{
    int number = 0;
    do {
        snprintf(name, SCREENSHOT_NAME_SIZE, "roomwalk-%03d.png", ++number);
    } while (file_kind_of(name) != FILE_ABSENT);
}
