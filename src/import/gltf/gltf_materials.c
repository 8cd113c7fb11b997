#include "gltf_materials.h"

#include <stdio.h>

static const cJSON *glossy_of(const cJSON *json)
{
    return json_extension(json, "KHR_materials_pbrSpecularGlossiness");
}

static bool is_unlit(const cJSON *json)
{
    return json_extension(json, "KHR_materials_unlit") != NULL;
}

const cJSON *gltf_texture_use(const cJSON *material_json, texture_slot slot)
{
    if (slot == SLOT_BASE) {
        return glossy_of(material_json) ? json_at(glossy_of(material_json), "diffuseTexture")
                                        : json_at(json_at(material_json, "pbrMetallicRoughness"), "baseColorTexture");
    }
    if (is_unlit(material_json)) {
        return NULL;
    }
    const cJSON *glow = json_at(material_json, "emissiveTexture");
    return glow ? glow : json_at(material_json, "occlusionTexture");
}

static bool add_image(gltf_file *file, gltf_item *item)
{
    const char *uri = json_text(item->json, "uri");
    const bool is_inline = *uri != 0;
    if (gltf_uri_is_file(uri)) {
        return builder_add_image_file(file->builder, bytes_of(uri), file->out->path, &item->number);
    }
    char label[64];
    snprintf(label, sizeof label, "image %td (%.30s)", item - file->tables[TABLE_IMAGES].at,
             is_inline ? "inline" : json_text(item->json, "mimeType"));
    bytes content;
    return (is_inline ? gltf_data_uri(file, uri, &content)
                      : gltf_view(file, json_at(item->json, "bufferView"), &content)) &&
           builder_add_embedded_image(file->builder, bytes_of(label), content, &item->number);
}

static bool add_texture(gltf_file *file, const cJSON *json, texture_slot slot, material *added)
{
    enum { CLAMP_TO_EDGE = 33071 };
    const gltf_item *texture = gltf_find(file, TABLE_TEXTURES, json_at(gltf_texture_use(json, slot), "index"));
    if (!texture) {
        return true;
    }
    // WebP and KTX2 name their image in an extension. It is added all the same, so that it gets its warning.
    const cJSON *extensions = json_at(texture->json, "extensions");
    const cJSON *source =
        json_at(json_at(texture->json, "source") || !extensions ? texture->json : extensions->child, "source");
    gltf_item *item = gltf_find(file, TABLE_IMAGES, source);
    if (item && item->number == NONE && !add_image(file, item)) {
        return false;
    }
    added->image[slot] = item ? item->number : NONE;
    const gltf_item *sampler = gltf_find(file, TABLE_SAMPLERS, json_at(texture->json, "sampler"));
    added->clamped |= slot == SLOT_BASE && sampler && json_number(sampler->json, "wrapS", 0) == CLAMP_TO_EDGE &&
                      json_number(sampler->json, "wrapT", 0) == CLAMP_TO_EDGE;
    return true;
}

static material material_of(const cJSON *json)
{
    // Seen straight on, clear glass still reflects about this much.
    static const double GLASS_OPACITY = 0.2;
    material made = default_material();
    double colour[4] = {1, 1, 1, 1};
    double glow[3] = {0};
    json_numbers(json_at(json, "pbrMetallicRoughness"), "baseColorFactor", colour, 4);
    json_numbers(glossy_of(json), "diffuseFactor", colour, 4);
    made.unlit = is_unlit(json);
    json_numbers(made.unlit ? NULL : json, "emissiveFactor", glow, 3);
    const double strength = json_number(json_extension(json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    for (int i = 0; i < 3; i++) {
        made.colour[i] = (float)srgb_from_linear(colour[i]);
        made.glow[i] = (float)srgb_from_linear(glow[i] * strength);
    }
    made.alpha = alpha_mode_named(json_text(json, "alphaMode"), ALPHA_OPAQUE);
    made.colour[3] = made.alpha == ALPHA_OPAQUE ? 1 : (float)clamped(colour[3], 0, 1);
    made.cutoff = (float)clamped(json_number(json, "alphaCutoff", 0.5), 0, 2);
    const double clear = json_number(json_extension(json, "KHR_materials_transmission"), "transmissionFactor", 0);
    if (clear > 0) {
        made.alpha = ALPHA_BLEND;
        made.colour[3] *= (float)greater(1 - clear, GLASS_OPACITY);
    }
    made.extra_is_light = !json_at(json, "emissiveTexture");
    return made;
}

bool gltf_add_materials(gltf_file *file)
{
    for (size_t i = 0; i < file->tables[TABLE_MATERIALS].count; i++) {
        const cJSON *json = file->tables[TABLE_MATERIALS].at[i].json;
        material added = material_of(json);
        if (!add_texture(file, json, SLOT_BASE, &added) || !add_texture(file, json, SLOT_EXTRA, &added) ||
            !builder_add_material(file->builder, bytes_of(json_text(json, "name")), added)) {
            return false;
        }
    }
    // Images that are never drawn, such as normal maps, are the model's files too.
    for (size_t i = 0; i < file->tables[TABLE_IMAGES].count; i++) {
        gltf_item *item = &file->tables[TABLE_IMAGES].at[i];
        if (gltf_uri_is_file(json_text(item->json, "uri")) && !add_image(file, item)) {
            return false;
        }
    }
    return true;
}
