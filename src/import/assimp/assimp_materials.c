// Assimp's materials, and the images that they name or embed.
#include "base/path.h"
#include "conversion.h"

static const char *last_component(const char *path)
{
    const char *backslash = strrchr(path, '\\');
    return path_base_name(backslash ? backslash + 1 : path);
}

// An embedded texture is called "*0" in GLB, and by its old file name in FBX. NONE for one that is not embedded.
static uint32_t find_embedded(const conversion *c, const struct aiString *path)
{
    for (unsigned i = 0; i < c->source->mNumTextures; i++) {
        const char *old_name = last_component(c->source->mTextures[i]->mFilename.data);
        if (path->data[0] == '*' ? strtoul(path->data + 1, NULL, 10) == i
                                 : word_is(bytes_of(last_component(path->data)), old_name)) {
            return i;
        }
    }
    return NONE;
}

static bool add_image(const conversion *c, const struct aiString *path, uint32_t *number)
{
    const uint32_t embedded = find_embedded(c, path);
    if (embedded == NONE) {
        return builder_add_image_file(c->builder, text_of(path), c->out->path, number);
    }
    // A height of zero marks an image file's bytes, the only kind that these formats embed.
    const struct aiTexture *texture = c->source->mTextures[embedded];
    const bytes content = {(const char *)texture->pcData, texture->mHeight == 0 ? texture->mWidth : 0};
    if (c->images[embedded] == NONE &&
        !builder_add_embedded_image(c->builder, text_of(path), content, &c->images[embedded])) {
        return false;
    }
    *number = c->images[embedded];
    return true;
}

// Images that are never drawn, such as normal maps, are the model's files too.
static bool add_image_files(const conversion *c, const struct aiMaterial *source)
{
    for (enum aiTextureType type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++) {
        struct aiString path = {0};
        aiGetMaterialTexture(source, type, 0, &path, NULL, NULL, NULL, NULL, NULL, NULL);
        if (path.length > 0 && find_embedded(c, &path) == NONE && !add_image(c, &path, &(uint32_t){0})) {
            return false;
        }
    }
    return true;
}

static wrap_mode wrap_of(enum aiTextureMapMode mode)
{
    if (mode == aiTextureMapMode_Mirror) {
        return WRAP_MIRROR;
    }
    return mode == aiTextureMapMode_Wrap ? WRAP_REPEAT : WRAP_CLAMP;
}

static bool add_texture(const conversion *c, unsigned index, enum aiTextureType type, texture_slot slot,
                        material *added)
{
    struct aiString path;
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap};
    if (added->image[slot] != NONE ||
        aiGetMaterialTexture(c->source->mMaterials[index], type, 0, &path, NULL, &uv_set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        path.length == 0) {
        return true;
    }
    c->uv_sets[index][slot] = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0;
    added->sampled[slot] = (sampling){wrap_of(modes[0]), wrap_of(modes[1]), false};
    return add_image(c, &path, &added->image[slot]);
}

static float channel_of(float value)
{
    return (float)clamped((double)value, 0, 1);
}

static bool add_material(const conversion *c, unsigned index)
{
    const struct aiMaterial *source = c->source->mMaterials[index];
    struct aiColor4D colour = {1, 1, 1, 1};
    struct aiColor4D glow = {0};
    float opacity = 1;
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &colour);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &glow);
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &opacity, NULL);

    material added = default_material();
    // Exporters disagree on which end of the scale is clear, and no one means a surface that cannot be seen.
    const float rgba[4] = {channel_of(colour.r), channel_of(colour.g), channel_of(colour.b),
                           opacity > 0 ? fminf(opacity, 1) : 1};
    memcpy(added.colour, rgba, sizeof rgba);
    memcpy(added.glow, (float[]){channel_of(glow.r), channel_of(glow.g), channel_of(glow.b)}, sizeof added.glow);
    if (!add_texture(c, index, aiTextureType_DIFFUSE, SLOT_BASE, &added) ||
        !add_texture(c, index, aiTextureType_BASE_COLOR, SLOT_BASE, &added) ||
        !add_texture(c, index, aiTextureType_EMISSIVE, SLOT_EXTRA, &added) ||
        !add_texture(c, index, aiTextureType_OPACITY, SLOT_MASK, &added)) {
        return false;
    }
    if (is_gltf(c) || c->is_from_blender) {
        encode_colours(&added);
    }
    let_textures_replace_colours(&added);
    return add_image_files(c, source) && builder_add_material(c->builder, text_of(&name), added);
}

bool assimp_add_materials(const conversion *c)
{
    bool is_added = true;
    for (unsigned i = 0; is_added && i < c->source->mNumMaterials; i++) {
        is_added = add_material(c, i);
    }
    return is_added;
}
