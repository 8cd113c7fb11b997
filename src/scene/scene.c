#include "scene.h"

void scene_free(scene *model)
{
    for (size_t i = 0; i < model->images.count; i++) {
        free(model->images.at[i].pixels);
    }
#define FREE_LIST(list) free(model->list.at);
    SCENE_LISTS(FREE_LIST)
    *model = (scene){0};
}

bool scene_within_limits(double vertices, double triangles, report *out)
{
    return (triangles <= MAX_TRIANGLES && vertices <= MAX_VERTICES) ||
           fail(out,
                "the model is past the limit of %d million triangles and %d million vertices; simplify it, for "
                "instance in MeshLab",
                MAX_TRIANGLES / 1000000, MAX_VERTICES / 1000000);
}

bool scene_reserve(scene *model, size_t vertices, size_t triangles, report *out)
{
    return scene_within_limits((double)(model->points.count + vertices), (double)(model->triangles.count + triangles),
                               out) &&
           ((list_reserve(&model->points, vertices) && list_reserve(&model->triangles, triangles)) || fail_memory(out));
}

// An attribute starts with the first vertex that has it. Those without get `fill` in every byte.
#define PAD(model, list, fill)                                                                                         \
    (list_reserve(list, (model)->points.count - (list)->count) &&                                                      \
     (memset((list)->at + (list)->count, fill, ((model)->points.count - (list)->count) * sizeof *(list)->at),          \
      (list)->count = (model)->points.count, true))
#define SET_LAST(model, list, fill, ...) (PAD(model, list, fill) && ((list)->at[(list)->count - 1] = __VA_ARGS__, true))

bool scene_pad_attributes(scene *model)
{
    return (model->normals.count == 0 || PAD(model, &model->normals, 0)) &&
           (model->colours.count == 0 || PAD(model, &model->colours, 255)) &&
           (model->uvs[0].count == 0 || PAD(model, &model->uvs[0], 0)) &&
           (model->uvs[1].count == 0 || PAD(model, &model->uvs[1], 0));
}

static int8_t packed_axis(double value)
{
    return (int8_t)(clamped(value, -1, 1) * 127.49);
}

static uint8_t packed_channel(double value)
{
    return (uint8_t)(clamped(value, 0, 1) * 255 + 0.5);
}

bool scene_add_attributes(scene *model, const vertex *added, report *out)
{
    bool stored = true;
    if (added->normal) {
        const rw_vec3 n = v3_within(*added->normal, 1e100) ? v3_unit(*added->normal) : v3(0, 0, 0);
        stored &= SET_LAST(model, &model->normals, 0,
                           (packed_normal){{packed_axis(n.x), packed_axis(n.y), packed_axis(n.z), 0}});
    }
    if (added->colour) {
        const double *c = added->colour;
        stored &= SET_LAST(
            model, &model->colours, 255,
            (packed_colour){{packed_channel(c[0]), packed_channel(c[1]), packed_channel(c[2]), packed_channel(c[3])}});
    }
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const double *uv = added->uv[slot];
        if (uv) {
            stored &= SET_LAST(model, &model->uvs[slot], 0,
                               (texture_point){{(float)clamped(uv[0], -1e9, 1e9), (float)clamped(uv[1], -1e9, 1e9)}});
        }
    }
    return stored || fail_memory(out);
}

bool scene_begin_part(scene *model, uint32_t material_number, uint32_t name_number, report *out)
{
    const part begun = {(uint32_t)model->triangles.count, material_number, name_number, false};
    if (model->parts.count > 0 && model->parts.at[model->parts.count - 1].first == begun.first) {
        model->parts.count--;
    }
    return list_add(&model->parts, begun) || fail_memory(out);
}

bool scene_add_name(scene *model, bytes text, uint32_t parent, uint32_t *number, report *out)
{
    if (!list_reserve(&model->strings, text.size + 1) ||
        !list_add(&model->names, (name){model->strings.count, parent})) {
        return fail_memory(out);
    }
    memcpy(model->strings.at + model->strings.count, text.at, text.size);
    model->strings.count += text.size;
    model->strings.at[model->strings.count++] = 0;
    *number = (uint32_t)model->names.count - 1;
    return true;
}

static bool add_image(scene *model, bytes label, image added, uint32_t *number, report *out)
{
    *number = (uint32_t)model->images.count;
    return scene_add_name(model, label, NONE, &added.name, out) &&
           (list_add(&model->images, added) || fail_memory(out));
}

bool scene_add_image_file(scene *model, bytes file_name, const char *owner, uint32_t *number, report *out)
{
    for (*number = 0; *number < model->images.count; ++*number) {
        const image *old = &model->images.at[*number];
        const char *old_name = scene_name(model, old->name);
        if (strlen(old_name) == file_name.size && bytes_start_with(file_name, old_name) &&
            strcmp(scene_name(model, old->owner), owner) == 0) {
            return true;
        }
    }
    image added = {0};
    return scene_add_name(model, bytes_of(owner), NONE, &added.owner, out) &&
           add_image(model, file_name, added, number, out);
}

bool scene_add_embedded_image(scene *model, bytes label, bytes content, uint32_t *number, report *out)
{
    if (!list_reserve(&model->embedded, content.size + 1)) {
        return fail_memory(out);
    }
    const image added = {.owner = NONE, .first = model->embedded.count, .size = content.size};
    memcpy(model->embedded.at + added.first, content.at, content.size);
    model->embedded.count += content.size;
    return add_image(model, label, added, number, out);
}

material default_material(void)
{
    return (material){.name = NONE, .colour = {1, 1, 1, 1}, .image = {NONE, NONE}, .uv_scale = {1, 1}, .cutoff = 0.5f};
}

void whiten_under_textures(material *surface)
{
    float *const tints[SLOT_COUNT] = {surface->colour, surface->glow};
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        float *rgb = tints[slot];
        const bool is_light = slot == SLOT_EXTRA && surface->extra_is_light;
        if (surface->image[slot] != NONE && !is_light && rgb[0] + rgb[1] + rgb[2] == 0) {
            rgb[0] = rgb[1] = rgb[2] = 1;
        }
    }
}

alpha_mode alpha_mode_named(const char *gltf_name, alpha_mode fallback)
{
    return strcmp(gltf_name, "BLEND") == 0 ? ALPHA_BLEND : strcmp(gltf_name, "MASK") == 0 ? ALPHA_CUTOUT : fallback;
}

double srgb_from_linear(double linear)
{
    return linear <= 0.0031308 ? 12.92 * greater(linear, 0) : 1.055 * pow(lesser(linear, 1), 1 / 2.4) - 0.055;
}

const char *scene_name(const scene *model, uint32_t number)
{
    return number == NONE ? "" : model->strings.at + model->names.at[number].text;
}

const char *scene_label(const scene *model, uint32_t face)
{
    size_t low = 0;
    size_t high = model->parts.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(model->parts.at[middle].first > face ? &high : &low) = middle;
    }
    return scene_name(model, model->parts.at[low].name);
}

size_t scene_part_end(const scene *model, const part *run)
{
    return run + 1 < model->parts.at + model->parts.count ? run[1].first : model->triangles.count;
}
