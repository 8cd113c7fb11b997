#include "textures.h"
#include "base/pixels.h"
#include "platform/files.h"

#include "platform/task.h"
#include <limits.h>
#include <stb_image.h>
#include <webp/decode.h>

enum {
    MAX_TEXTURE_SIZE = 16384,
    LEAST_OPAQUE = 250, // lossy formats leave an opaque alpha a little under 255
    MOST_CLEAR = 5,
};

// In pixels: two images of 8192 a side, which with their mipmaps take 716 MB.
static const double BUDGET = 134217728;
static const char UNDECODABLE[] = "cannot be decoded; save it as PNG, JPEG or WebP";

typedef struct {
    const model *source;
    report *out;
    pixel_size *sizes; // by image; zero for one that is not to be decoded
    int longest_side;
    texture *decoded;
} texture_work;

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
static const char *measure(bytes content, pixel_size *size)
{
    // No format here but WebP packs more pixels than this into a byte, so a header that claims more is false.
    static const double BEST_RATIO = 10000;
    const uint8_t *data = (const uint8_t *)content.at;
    if (WebPGetInfo(data, content.size, &size->width, &size->height)) {
        return NULL;
    }
    if (content.size > INT_MAX ||
        !stbi_info_from_memory(data, (int)content.size, &size->width, &size->height, &(int){0})) {
        return UNDECODABLE;
    }
    if (size->width > MAX_TEXTURE_SIZE || size->height > MAX_TEXTURE_SIZE) {
        return "is past the limit of 16384 pixels a side; scale it down";
    }
    return (double)size->width * size->height > BEST_RATIO * (double)content.size ? UNDECODABLE : NULL;
}

bool is_texture(bytes content)
{
    return measure(content, &(pixel_size){0}) == NULL;
}

static pixel_size fitted(pixel_size size, int longest_side)
{
    while (size.width > longest_side || size.height > longest_side) {
        size = (pixel_size){halved(size.width), halved(size.height)};
    }
    return size;
}

// From pixels of one to four channels, which for a large grey image is a quarter of the memory.
static void shrink_into(const uint8_t *from, pixel_size size, size_t channels, texture *made)
{
    const size_t across = (size_t)(size.width / made->width);
    const size_t down = (size_t)(size.height / made->height);
    const size_t pitch = (size_t)size.width * channels;
    uint8_t *pixel = made->pixels;
    for (size_t y = 0; y < (size_t)made->height; y++) {
        for (size_t x = 0; x < (size_t)made->width; x++, pixel += 4) {
            uint8_t mean[4] = {0};
            for (size_t channel = 0; channel < channels; channel++) {
                const uint8_t *row = from + y * down * pitch + x * across * channels + channel;
                size_t sum = 0;
                for (const uint8_t *end = row + down * pitch; row != end; row += pitch) {
                    for (size_t i = 0; i < across; i++) {
                        sum += row[i * channels];
                    }
                }
                mean[channel] = (uint8_t)((float)sum / (float)(across * down) + 0.5f);
            }
            const size_t step = channels < 3 ? 0 : 1;
            memcpy(pixel,
                   (uint8_t[]){mean[0], mean[step], mean[2 * step], channels % 2 == 0 ? mean[channels - 1] : 255}, 4);
        }
    }
}

// These fill `made`, whose size is set, and return whether the image has an alpha channel. A failure leaves no pixels.
static bool decode_webp(bytes content, texture *made)
{
    const size_t size = size_with_mipmaps(made->width, made->height);
    WebPDecoderConfig settings;
    made->pixels = WebPInitDecoderConfig(&settings) ? malloc(size) : NULL;
    settings.options = (WebPDecoderOptions){.scaled_width = made->width, .scaled_height = made->height};
    WebPGetFeatures((const uint8_t *)content.at, content.size, &settings.input);
    settings.options.use_scaling = settings.input.width != made->width || settings.input.height != made->height;
    settings.output = (WebPDecBuffer){
        .colorspace = MODE_RGBA, .is_external_memory = 1, .u.RGBA = {made->pixels, 4 * made->width, size}};
    if (WebPDecode((const uint8_t *)content.at, content.size, &settings) != VP8_STATUS_OK) {
        free(made->pixels);
        made->pixels = NULL;
    }
    return settings.input.has_alpha;
}

static bool decode_with_stb(bytes content, bool shrinks, texture *made)
{
    pixel_size size = {0};
    int channels = 0;
    uint8_t *whole = stbi_load_from_memory((const stbi_uc *)content.at, (int)content.size, &size.width, &size.height,
                                           &channels, shrinks ? 0 : 4);
    const size_t needed = size_with_mipmaps(made->width, made->height);
    if (whole) {
        made->pixels = shrinks ? calloc(needed, 1) : realloc(whole, needed);
    }
    if (made->pixels && shrinks) {
        shrink_into(whole, size, (size_t)channels, made);
    }
    if (!made->pixels || shrinks) {
        stbi_image_free(whole);
    }
    return channels % 2 == 0;
}

static void judge_alpha(texture *made)
{
    size_t partial = 0;
    size_t not_opaque = 0;
    for (size_t i = 0; i < (size_t)made->width * (size_t)made->height; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the decoder has filled them
        const uint8_t alpha = made->pixels[4 * i + 3];
        not_opaque += alpha < LEAST_OPAQUE ? 1 : 0;
        partial += alpha < LEAST_OPAQUE && alpha > MOST_CLEAR ? 1 : 0;
    }
    made->has_alpha = not_opaque > 0;
    made->has_part_alpha = 4 * partial > not_opaque;
}

// Measures it again, as the file may have been saved since.
static const char *decode(bytes content, int longest_side, texture *decoded)
{
    pixel_size whole = {0};
    const char *fault = measure(content, &whole);
    if (fault) {
        return fault;
    }
    const pixel_size size = fitted(whole, longest_side);
    texture made = {.width = size.width, .height = size.height};
    const bool has_alpha_channel =
        bytes_start_with(content, "RIFF")
            ? decode_webp(content, &made)
            : decode_with_stb(content, size.width != whole.width || size.height != whole.height, &made);
    if (!made.pixels) {
        return UNDECODABLE;
    }
    if (has_alpha_channel) {
        judge_alpha(&made);
    }
    fill_mipmaps(made.pixels, size.width, size.height);
    *decoded = made;
    return NULL;
}

// Measures it, or if that has been done, decodes it.
static void open_image(const texture_work *work, size_t number)
{
    const image *picture = &work->source->images.at[number];
    bytes content = {picture->size > 0 ? work->source->embedded.at + picture->first : "", (size_t)picture->size};
    const char *fault = NULL;
    const char *reason = NULL;
    if (picture->owner != 0 && picture->path == 0) {
        fault = "is missing; put it beside the model";
    } else if (picture->owner != 0 &&
               (reason = file_read(model_string(work->source, picture->path), work->out, &content))) {
        fault = "cannot be read: ";
    } else {
        pixel_size *size = &work->sizes[number];
        fault = size->width == 0 ? measure(content, size) : decode(content, work->longest_side, &work->decoded[number]);
        file_free(picture->owner != 0 ? content : (bytes){0});
    }
    if (fault && !work->out->is_cancelled) {
        work->sizes[number] = (pixel_size){0};
        say("%s: drawing a plain colour, because the texture \"%.200s\" %s%s", work->out->path,
            model_string(work->source, picture->name), fault, reason ? reason : "");
    }
}

static double pixels_of(pixel_size size)
{
    return (double)size.width * size.height;
}

static bool is_over_budget(const texture_work *work)
{
    double total = 0;
    for (size_t i = 0; i < work->source->images.count; i++) {
        total += pixels_of(fitted(work->sizes[i], work->longest_side));
    }
    return total > BUDGET;
}

// One that would fill much of the budget by itself is not decoded beside others.
static bool is_large(pixel_size size)
{
    return pixels_of(size) > BUDGET / 4;
}

static void decode_if_small(void *context, size_t number, size_t worker)
{
    (void)worker;
    const texture_work *work = context;
    if (work->sizes[number].width > 0 && !is_large(work->sizes[number]) && !work->out->is_cancelled) {
        open_image(work, number);
    }
}

void textures_load(const model *source, report *out, texture *decoded)
{
    const size_t count = source->images.count;
    texture_work work = {source, out, calloc(count + 1, sizeof(pixel_size)), MAX_TEXTURE_SIZE, decoded};
    for (size_t i = 0; work.sizes && i < count && !out->is_cancelled; i++) {
        if (source->images.at[i].is_drawn) {
            open_image(&work, i);
        }
    }
    if (work.sizes && decoded) {
        while (is_over_budget(&work) && work.longest_side > 1) {
            work.longest_side /= 2;
        }
        if (work.longest_side < MAX_TEXTURE_SIZE) {
            say("%s: its textures have over %.0f million pixels, so each is drawn at up to %d a side", out->path,
                BUDGET / 1e6, work.longest_side);
        }
        for (size_t i = 0; i < count && !out->is_cancelled; i++) {
            if (is_large(work.sizes[i])) {
                open_image(&work, i);
            }
        }
        parallel_for(count, decode_if_small, &work);
    }
    free(work.sizes);
}
