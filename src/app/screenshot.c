#include "screenshot.h"
#include "platform/files.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>

void write_png(const target *picture, output *out)
{
    const size_t count = (size_t)picture->size.width * (size_t)picture->size.height;
    uint8_t *pixels = malloc(4 * count);
    if (!pixels) {
        output_fail(out, ENOMEM);
        return;
    }
    target_read(picture, pixels);
    for (size_t i = 0; i < count; i++) {
        memmove(pixels + 3 * i, pixels + 4 * i, 3);
    }
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)picture->size.width,
                     .height = (png_uint_32)picture->size.height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    // A negative stride starts from the last row.
    if (!png_image_write_to_stdio(&png, output_stream(out), 0, pixels, -3 * picture->size.width, NULL)) {
        output_fail(out, ENOMEM);
    }
    free(pixels);
}

void next_screenshot_name(char name[SCREENSHOT_NAME_SIZE])
{
    int number = 0;
    do {
        snprintf(name, SCREENSHOT_NAME_SIZE, "roomwalk-%03d.png", ++number);
    } while (file_kind_of(name) != FILE_ABSENT);
}
