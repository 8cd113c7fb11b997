#include "screenshot.h"
#include "analysis/markup.h"
#include "platform/files.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <zlib.h>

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

// The caller frees it. Null when out of memory.
static uint8_t *encode(const target *picture, png_uint_32 flags, png_alloc_size_t *size)
{
    png_image png;
    uint8_t *pixels = read_pixels(picture, &png);
    png.flags = flags;
    *size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *packed = pixels ? malloc(*size) : NULL;
    // A negative stride starts from the last row.
    if (packed && !png_image_write_to_memory(&png, packed, size, 0, pixels, -3 * picture->size.width, NULL)) {
        free(packed);
        packed = NULL;
    }
    free(pixels);
    return packed;
}

static void write_big_endian(FILE *file, uLong value)
{
    png_byte digits[4];
    png_save_uint_32(digits, (png_uint_32)value);
    fwrite(digits, 1, sizeof digits, file);
}

void write_png(const target *picture, const char *comment, output *out)
{
    // An uncompressed chunk of UTF-8 with no language. libpng's simple writer has no way to add one.
    static const char HEAD[] = "iTXtComment\0\0\0\0";
    enum { SIGNATURE_AND_HEADER = 33, TYPE = 4 };
    png_alloc_size_t size = 0;
    uint8_t *packed = encode(picture, PNG_IMAGE_FLAG_FAST, &size);
    if (!packed) {
        output_fail(out, ENOMEM);
        return;
    }
    FILE *file = output_stream(out);
    fwrite(packed, 1, SIGNATURE_AND_HEADER, file);
    write_big_endian(file, sizeof HEAD - TYPE + strlen(comment));
    fwrite(HEAD, 1, sizeof HEAD, file);
    fputs(comment, file);
    write_big_endian(file,
                     crc32(crc32(0, (const Bytef *)HEAD, sizeof HEAD), (const Bytef *)comment, (uInt)strlen(comment)));
    fwrite(packed + SIGNATURE_AND_HEADER, 1, size - SIGNATURE_AND_HEADER, file);
    free(packed);
}

void write_png_in_base64(const target *picture, FILE *file)
{
    png_alloc_size_t size = 0;
    uint8_t *packed = encode(picture, 0, &size);
    write_base64(file, packed, packed ? size : 0);
    free(packed);
}

void next_screenshot_name(char name[SCREENSHOT_NAME_SIZE])
{
    int number = 0;
    do {
        snprintf(name, SCREENSHOT_NAME_SIZE, "roomwalk-%03d.png", ++number);
    } while (file_kind_of(name) != FILE_ABSENT);
}
