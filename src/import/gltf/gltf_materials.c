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

static const cJSON *transmission_of(const cJSON *json)
{
    return json_extension(json, "KHR_materials_transmission");
}

// An emissive texture under a black factor adds nothing, and must not keep out the baked light.
static bool has_glow_texture(const cJSON *json)
{
    double glow[3] = {0};
    json_numbers(json, "emissiveFactor", glow, 3);
    return json_at(json, "emissiveTexture") && glow[0] + glow[1] + glow[2] > 0;
}

static const cJSON *texture_use(const cJSON *json, texture_slot slot)
{
    if (slot == SLOT_BASE) {
        return glossy_of(json) ? json_at(glossy_of(json), "diffuseTexture")
                               : json_at(json_at(json, "pbrMetallicRoughness"), "baseColorTexture");
    }
    if (slot == SLOT_MASK) {
        return json_at(transmission_of(json), "transmissionTexture");
    }
    return is_unlit(json) ? NULL : json_at(json, has_glow_texture(json) ? "emissiveTexture" : "occlusionTexture");
}

const cJSON *gltf_uv_use(const cJSON *material_json, texture_slot slot)
{
    const cJSON *use = texture_use(material_json, slot);
    return use || slot != SLOT_BASE ? use : texture_use(material_json, SLOT_MASK);
}

void gltf_uv_key(const cJSON *use, char key[UV_KEY_SIZE])
{
    const cJSON *change = json_extension(use, "KHR_texture_transform");
    snprintf(key, UV_KEY_SIZE, "TEXCOORD_%zu", json_size(json_at(change, "texCoord") ? change : use, "texCoord"));
}

static wrap_mode wrap_of(const cJSON *sampler, const char *key)
{
    enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    const double code = json_number(sampler, key, 0);
    if (code == CLAMP_TO_EDGE) {
        return WRAP_CLAMP;
    }
    return code == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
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
    enum { NEAREST = 9728 };
    const gltf_item *texture = gltf_find(file, TABLE_TEXTURES, json_at(texture_use(json, slot), "index"));
    if (!texture) {
        return true;
    }
    // WebP and KTX2 name their image in an extension. The second is added only so that it gets its warning.
    const cJSON *extensions = json_at(texture->json, "extensions");
    const cJSON *source =
        json_at(json_at(texture->json, "source") || !extensions ? texture->json : extensions->child, "source");
    gltf_item *item = gltf_find(file, TABLE_IMAGES, source);
    if (item && item->number == NONE && !add_image(file, item)) {
        return false;
    }
    added->image[slot] = item ? item->number : NONE;
    const gltf_item *sampler = gltf_find(file, TABLE_SAMPLERS, json_at(texture->json, "sampler"));
    if (sampler) {
        added->sampled[slot] = (sampling){wrap_of(sampler->json, "wrapS"), wrap_of(sampler->json, "wrapT"),
                                          json_number(sampler->json, "magFilter", 0) == NEAREST};
    }
    return true;
}

static alpha_mode alpha_mode_named(const char *name)
{
    if (strcmp(name, "BLEND") == 0) {
        return ALPHA_BLEND;
    }
    return strcmp(name, "MASK") == 0 ? ALPHA_CUTOUT : ALPHA_OPAQUE;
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
    made.alpha = alpha_mode_named(json_text(json, "alphaMode"));
    made.colour[3] = made.alpha == ALPHA_OPAQUE ? 1 : (float)clamped(colour[3], 0, 1);
    made.cutoff = (float)clamped(json_number(json, "alphaCutoff", 0.5), 0, 2);
    const double clear = json_number(transmission_of(json), "transmissionFactor", 0);
    made.mask_alphas[0] = 1;
    made.mask_alphas[1] = (float)clamped(1 - clear, GLASS_OPACITY, 1);
    if (clear > 0) {
        made.alpha = ALPHA_BLEND;
    }
    if (!texture_use(json, SLOT_MASK)) {
        made.colour[3] *= made.mask_alphas[1];
    }
    made.extra_is_light = !has_glow_texture(json);
    made.light_strength = (float)clamped(json_number(json_at(json, "occlusionTexture"), "strength", 1), 0, 1);
    return made;
}

bool gltf_add_materials(gltf_file *file)
{
    for (size_t i = 0; i < file->tables[TABLE_MATERIALS].count; i++) {
        const cJSON *json = file->tables[TABLE_MATERIALS].at[i].json;
        material added = material_of(json);
        if (!add_texture(file, json, SLOT_BASE, &added) || !add_texture(file, json, SLOT_EXTRA, &added) ||
            !add_texture(file, json, SLOT_MASK, &added) ||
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
