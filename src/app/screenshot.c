#include "screenshot.h"

#include <errno.h>
#include <png.h>

static void write_png(const target *picture, output *out)
{
    const size_t count = (size_t)picture->size.width * (size_t)picture->size.height;
    uint8_t *pixels = malloc(4 * count);
    if (!pixels) {
        out->error = ENOMEM;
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
    if (!png_image_write_to_stdio(&png, out->file, 0, pixels, -3 * picture->size.width, NULL) && output_is_sound(out)) {
        out->error = ENOMEM;
    }
    free(pixels);
}

bool screenshot_take(painter *art, const run *walk, frame_request request, output *out)
{
    static const double ANY_CUT_SECONDS = 600;
    request.share = 1;
    request.is_bare = true;
    request.message = NULL;
    if (has_key(walk->switched, KEY_M)) {
        live_plan_update(&art->plan, &walk->self, ANY_CUT_SECONDS);
    }
    if (!painter_draw(art, walk, &request)) {
        output_discard(out);
        return false;
    }
    write_png(&art->picture, out);
    return true;
}
