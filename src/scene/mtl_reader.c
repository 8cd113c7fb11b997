// Wavefront MTL: colour, glow, opacity and their textures.
#include "readers.h"
#include "text.h"

typedef struct {
    text in;
    scene *model;
    bool has_dissolve; // "d" outranks "Tr"
} mtl_reader;

static bool read_colour(text *in, float rgb[3])
{
    double value = 0;
    for (int i = 0; i < 3; i++) {
        // One number is a grey.
        if ((i == 0 || !text_at_line_end(in)) && !text_number(in, &value)) {
            return false;
        }
        rgb[i] = (float)clamped(value, 0, 1);
    }
    return true;
}

static bool read_texture(mtl_reader *mtl, material *current, texture_slot slot)
{
    text *in = &mtl->in;
    while (!text_at_line_end(in) && *in->at == '-') {
        const bytes option = text_word(in);
        const bool has_numbers = word_is(option, "-s") || word_is(option, "-o") || word_is(option, "-t");
        if (has_numbers && slot == SLOT_BASE && !word_is(option, "-t")) {
            float *target = word_is(option, "-s") ? current->uv_scale : current->uv_offset;
            double value = 0;
            for (int i = 0; i < 2 && text_try_number(in, &value); i++) {
                target[i] = (float)clamped(value, -1e6, 1e6);
            }
        } else {
            const bytes value = text_word(in);
            current->clamped |= word_is(option, "-clamp") && word_is(value, "on");
        }
        for (double ignored = 0; (has_numbers || word_is(option, "-mm")) && text_try_number(in, &ignored);) {
        }
    }
    const bytes file_name = text_rest(in);
    return file_name.size == 0 ||
           scene_add_image_file(mtl->model, file_name, in->out->path, &current->image[slot], in->out);
}

static bool read_opacity(mtl_reader *mtl, material *current, bool is_dissolve)
{
    double value = 0;
    if (!text_try_number(&mtl->in, &value) || (mtl->has_dissolve && !is_dissolve)) {
        return true;
    }
    // Scanners write "Tr 1" for opaque, and no one means a surface that cannot be seen.
    current->colour[3] = (float)clamped(is_dissolve ? value : value >= 1 ? 1 : 1 - value, 0, 1);
    mtl->has_dissolve = is_dissolve;
    return true;
}

static bool read_property(mtl_reader *mtl, bytes keyword, material *current)
{
    if (word_is(keyword, "Kd") || word_is(keyword, "Ke")) {
        return read_colour(&mtl->in, word_is(keyword, "Kd") ? current->colour : current->glow);
    }
    if (word_is(keyword, "d") || word_is(keyword, "Tr")) {
        return read_opacity(mtl, current, word_is(keyword, "d"));
    }
    if (word_is(keyword, "map_Kd") || word_is(keyword, "map_Ke")) {
        return read_texture(mtl, current, word_is(keyword, "map_Kd") ? SLOT_BASE : SLOT_EXTRA);
    }
    return true;
}

bool read_mtl(bytes content, scene *model, report *out)
{
    mtl_reader mtl = {.model = model};
    const size_t first = model->materials.count;
    bool read = text_open(content, out, &mtl.in);
    for (; read && text_find_line(&mtl.in); text_skip_line(&mtl.in)) {
        const bytes keyword = text_word(&mtl.in);
        if (word_is(keyword, "newmtl")) {
            material added = default_material();
            mtl.has_dissolve = false;
            read = scene_add_name(model, text_rest(&mtl.in), NONE, &added.name, out) &&
                   (list_add(&model->materials, added) || fail_memory(out));
        } else if (model->materials.count > first) {
            read = read_property(&mtl, keyword, &model->materials.at[model->materials.count - 1]);
        }
    }
    for (size_t i = first; i < model->materials.count; i++) {
        material *finished = &model->materials.at[i];
        // The format's v runs up the image, and ours down.
        finished->uv_offset[1] = 1 - finished->uv_scale[1] - finished->uv_offset[1];
        whiten_under_textures(finished);
    }
    return read;
}
