#include "mtl_reader.h"
#include "base/text.h"

typedef struct {
    text in;
    model_builder *builder;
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

static void read_pair(text *in, float pair[2])
{
    double value = 0;
    for (int i = 0; i < 2 && text_try_number(in, &value); i++) {
        pair[i] = (float)clamped(value, -1e6, 1e6);
    }
}

// The options come before the file's name. Only those of the base texture move it.
static void read_texture_options(text *in, material *current, texture_slot slot)
{
    while (!text_at_line_end(in) && *in->at == '-') {
        const bytes option = text_word(in);
        if (slot == SLOT_BASE && word_is(option, "-s")) {
            read_pair(in, current->uv_scale);
        } else if (slot == SLOT_BASE && word_is(option, "-o")) {
            read_pair(in, current->uv_offset);
        } else {
            const bytes value = text_word(in);
            if (word_is(option, "-clamp") && word_is(value, "on")) {
                current->sampled[slot] = (sampling){WRAP_CLAMP, WRAP_CLAMP, false};
            }
        }
        const bool has_numbers =
            word_is(option, "-s") || word_is(option, "-o") || word_is(option, "-t") || word_is(option, "-mm");
        for (double ignored = 0; has_numbers && text_try_number(in, &ignored);) {
        }
    }
}

static bool read_texture(mtl_reader *mtl, material *current, texture_slot slot)
{
    read_texture_options(&mtl->in, current, slot);
    const bytes file_name = text_rest(&mtl->in);
    return file_name.size == 0 ||
           builder_add_image_file(mtl->builder, file_name, mtl->in.out->path, &current->image[slot]);
}

static bool names_texture(bytes keyword)
{
    return (keyword.size > 4 && word_is((bytes){keyword.at, 4}, "map_")) || word_is(keyword, "bump") ||
           word_is(keyword, "norm") || word_is(keyword, "disp") || word_is(keyword, "refl");
}

static bool read_opacity(mtl_reader *mtl, material *current, bool is_dissolve)
{
    double value = 0;
    if (!text_try_number(&mtl->in, &value) || (mtl->has_dissolve && !is_dissolve)) {
        return true;
    }
    // Scanners write "Tr 1" for opaque, and no one means a surface that cannot be seen.
    if (!is_dissolve && value < 1) {
        value = 1 - value;
    }
    current->colour[3] = (float)clamped(value, 0, 1);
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
    if (word_is(keyword, "map_d") || word_is(keyword, "map_opacity")) {
        return read_texture(mtl, current, SLOT_MASK);
    }
    if (names_texture(keyword)) {
        material never_drawn = default_material();
        return read_texture(mtl, &never_drawn, SLOT_EXTRA);
    }
    return true;
}

bool read_mtl(bytes content, model_builder *builder, report *out)
{
    mtl_reader mtl = {.builder = builder};
    const model *draft = &builder->draft;
    const size_t first = draft->materials.count;
    enum { FIRST_LINE = 24 };
    const bool is_from_blender =
        bytes_contain((bytes){content.at, content.size < FIRST_LINE ? content.size : FIRST_LINE}, "# Blender");
    bool read = text_open(content, out, &mtl.in);
    for (; read && text_find_line(&mtl.in); text_skip_line(&mtl.in)) {
        const bytes keyword = text_word(&mtl.in);
        if (word_is(keyword, "newmtl")) {
            mtl.has_dissolve = false;
            read = builder_add_material(builder, text_rest(&mtl.in), default_material());
        } else if (draft->materials.count > first) {
            read = read_property(&mtl, keyword, list_last(&draft->materials));
        }
    }
    for (size_t i = first; i < draft->materials.count; i++) {
        material *finished = &draft->materials.at[i];
        // The format's v runs up the image, and ours down.
        finished->uv_offset[1] = 1 - finished->uv_scale[1] - finished->uv_offset[1];
        finished->extra_has_base_uvs = true;
        if (is_from_blender) {
            encode_colours(finished);
        }
        let_textures_replace_colours(finished);
    }
    return read;
}
