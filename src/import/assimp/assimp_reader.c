#include "assimp_reader.h"
#include "base/path.h"
#include "import/nodes.h"
#include "import/numbers.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

typedef struct {
    const struct aiScene *source;
    model_builder *builder;
    report *out;
    bool is_gltf;
    uint32_t *meshes;                // by Assimp's mesh; NONE until it is added
    uint32_t *images;                // by embedded texture
    unsigned (*uv_sets)[SLOT_COUNT]; // by material
} conversion;

static bytes text_of(const struct aiString *text)
{
    return (bytes){text->data, text->length};
}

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

static bool add_texture(const conversion *c, unsigned index, enum aiTextureType type, texture_slot slot,
                        material *added)
{
    struct aiString path;
    unsigned uv_set = 0;
    if (added->image[slot] != NONE ||
        aiGetMaterialTexture(c->source->mMaterials[index], type, 0, &path, NULL, &uv_set, NULL, NULL, NULL, NULL) !=
            aiReturn_SUCCESS ||
        path.length == 0) {
        return true;
    }
    c->uv_sets[index][slot] = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0;
    added->extra_is_light = type == aiTextureType_LIGHTMAP;
    return add_image(c, &path, &added->image[slot]);
}

// The colours of glTF are linear.
static float encoded(const conversion *c, float channel)
{
    return (float)(c->is_gltf ? srgb_from_linear((double)channel) : clamped((double)channel, 0, 1));
}

static bool add_material(const conversion *c, unsigned index)
{
    const struct aiMaterial *source = c->source->mMaterials[index];
    struct aiColor4D colour = {1, 1, 1, 1};
    struct aiColor4D glow = {0};
    float opacity = 1;
    int shading = 0;
    struct aiString mode = {0};
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &colour);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &glow);
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &opacity, NULL);
    aiGetMaterialIntegerArray(source, AI_MATKEY_SHADING_MODEL, &shading, NULL);
    aiGetMaterialString(source, "$mat.gltf.alphaMode", 0, 0, &mode);

    material added = default_material();
    // Exporters disagree on which end of the scale is clear, and no one means a surface that cannot be seen.
    const float rgba[4] = {encoded(c, colour.r), encoded(c, colour.g), encoded(c, colour.b),
                           opacity > 0 ? fminf(opacity, 1) : 1};
    memcpy(added.colour, rgba, sizeof rgba);
    added.unlit = c->is_gltf && shading == aiShadingMode_NoShading;
    added.alpha = alpha_mode_named(mode.data, c->is_gltf ? ALPHA_OPAQUE : ALPHA_AUTO);
    if (!added.unlit) {
        memcpy(added.glow, (float[]){encoded(c, glow.r), encoded(c, glow.g), encoded(c, glow.b)}, sizeof added.glow);
    }
    if (!add_texture(c, index, aiTextureType_DIFFUSE, SLOT_BASE, &added) ||
        !add_texture(c, index, aiTextureType_BASE_COLOR, SLOT_BASE, &added) ||
        (!added.unlit && !add_texture(c, index, aiTextureType_EMISSIVE, SLOT_EXTRA, &added)) ||
        (c->is_gltf && !add_texture(c, index, aiTextureType_LIGHTMAP, SLOT_EXTRA, &added))) {
        return false;
    }
    if (!c->is_gltf) {
        whiten_under_textures(&added);
    }
    return add_image_files(c, source) && builder_add_material(c->builder, text_of(&name), added);
}

static rw_vec3 vector_of(struct aiVector3D v)
{
    return v3((double)v.x, (double)v.y, (double)v.z);
}

static bool add_vertex(const conversion *c, const struct aiMesh *shape, unsigned i)
{
    vertex added = {.point = vector_of(shape->mVertices[i])};
    rw_vec3 normal;
    double colour[4];
    double uvs[SLOT_COUNT][2];
    if (shape->mNormals) {
        normal = vector_of(shape->mNormals[i]);
        added.normal = &normal;
    }
    if (shape->mColors[0]) {
        const struct aiColor4D rgba = shape->mColors[0][i];
        const double channels[4] = {(double)encoded(c, rgba.r), (double)encoded(c, rgba.g), (double)encoded(c, rgba.b),
                                    (double)rgba.a};
        added.colour = memcpy(colour, channels, sizeof colour);
    }
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const struct aiVector3D *set = shape->mTextureCoords[c->uv_sets[shape->mMaterialIndex][slot]];
        set = set ? set : shape->mTextureCoords[0];
        if (set && c->builder->draft.materials.at[shape->mMaterialIndex].image[slot] != NONE) {
            uvs[slot][0] = (double)set[i].x;
            uvs[slot][1] = 1 - (double)set[i].y;
            added.uv[slot] = uvs[slot];
        }
    }
    return builder_add_vertex(c->builder, &added);
}

// Assimp makes up a grey one for faces that have none.
static uint32_t material_of(const conversion *c, const struct aiMesh *shape)
{
    struct aiString label = {0};
    aiGetMaterialString(c->source->mMaterials[shape->mMaterialIndex], AI_MATKEY_NAME, &label);
    const bool is_made_up = strcmp(label.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    return is_made_up && c->builder->draft.materials.at[shape->mMaterialIndex].image[SLOT_BASE] == NONE
               ? NONE
               : shape->mMaterialIndex;
}

static bool add_mesh(const conversion *c, unsigned index)
{
    const struct aiMesh *shape = c->source->mMeshes[index];
    model_builder *builder = c->builder;
    const uint32_t first = (uint32_t)builder->points.count;
    bool added = builder_reserve(builder, shape->mNumVertices, shape->mNumFaces) &&
                 builder_begin_mesh(builder, material_of(c, shape), &c->meshes[index]);
    for (unsigned i = 0; added && i < shape->mNumVertices; i++) {
        added = add_vertex(c, shape, i);
    }
    for (unsigned i = 0; added && i < shape->mNumFaces; i++) {
        const unsigned *at = shape->mFaces[i].mIndices;
        added = shape->mFaces[i].mNumIndices != 3 ||
                builder_add_triangle(builder, (triangle){{first + at[0], first + at[1], first + at[2]}});
    }
    return added;
}

static transform transform_of(const struct aiMatrix4x4 *m)
{
    return (transform){v3_of((float[]){m->a1, m->b1, m->c1}), v3_of((float[]){m->a2, m->b2, m->c2}),
                       v3_of((float[]){m->a3, m->b3, m->c3}), v3_of((float[]){m->a4, m->b4, m->c4})};
}

// Assimp makes up a root, names for nodes that have none, and nodes for the parts of an FBX transform.
static bytes name_in_file(const conversion *c, const struct aiNode *node)
{
    const bytes name = text_of(&node->mName);
    const bool is_made_up = (!node->mParent && node->mNumMeshes == 0 && !c->is_gltf) ||
                            bytes_contain(name, "$ColladaAutoName$") || bytes_contain(name, "$AssimpFbx$");
    return is_made_up ? (bytes){0} : name;
}

static bool add_node(const conversion *c, const struct aiNode *node, const transform *outer, uint32_t parent)
{
    const transform to_file = transform_within(outer, transform_of(&node->mTransformation));
    node_names names = {.own = name_in_file(c, node), .has_mesh = node->mNumMeshes > 0};
    if (names.has_mesh) {
        names.of_mesh = text_of(&c->source->mMeshes[node->mMeshes[0]]->mName);
    }
    uint32_t owner = NONE;
    bool added = add_node_element(c->builder, names, parent, &owner);
    for (unsigned i = 0; added && i < node->mNumMeshes; i++) {
        const unsigned index = node->mMeshes[i];
        added = (c->meshes[index] != NONE || add_mesh(c, index)) &&
                builder_add_instance(c->builder, c->meshes[index], owner, to_file) &&
                (i == 0 || builder_add_alias(c->builder, owner, text_of(&c->source->mMeshes[index]->mName)));
    }
    for (unsigned i = 0; added && i < node->mNumChildren; i++) {
        added = add_node(c, node->mChildren[i], &to_file, owner);
    }
    return added;
}

static double metadata_number(const struct aiMetadata *data, const char *key, double fallback)
{
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) == 0) {
            if (entry->mType == AI_INT32) {
                return number_at(entry->mData, NUMBER_I32);
            }
            return number_at(entry->mData, entry->mType == AI_FLOAT ? NUMBER_F32 : NUMBER_F64);
        }
    }
    return fallback;
}

// A float's 0.001 is not a double's.
static double tidy_scale(double scale)
{
    const double magnitude = pow(10, 5 - floor(log10(scale)));
    return round(scale * magnitude) / magnitude;
}

// Notes the units and up axis that the file declares, and returns the transform that undoes what Assimp did about
// them, so that --scale and --up mean the same in every format.
static transform read_declared_units(const conversion *c)
{
    declared_units *declared = &c->builder->declared;
    const transform root = transform_of(&c->source->mRootNode->mTransformation);
    if (c->is_gltf) {
        return IDENTITY;
    }
    if (path_has_extension(c->out->path, ".fbx")) {
        const struct aiMetadata *data = c->source->mMetaData;
        const double centimetres = metadata_number(data, "UnitScaleFactor", 1);
        declared->scale = within(centimetres, 1e-9, 1e9) ? tidy_scale(centimetres / 100) : 0;
        const up_axis axis = UP_X + (up_axis)clamped(metadata_number(data, "UpAxis", 1), 0, 2);
        declared->up = metadata_number(data, "UpAxisSign", 1) < 0 ? axis + (UP_MINUS_X - UP_X) : axis;
        return IDENTITY;
    }
    const double root_scale = v3_length(root.x);
    const bool has_units = !path_has_extension(c->out->path, ".3ds") && within(root_scale, 1e-9, 1e9);
    declared->scale = has_units ? tidy_scale(root_scale) : 0;
    if (!path_has_extension(c->out->path, ".dae") || root.z.y > root_scale / 2) {
        declared->up = UP_Z;
    } else {
        declared->up = root.x.y > root_scale / 2 ? UP_X : UP_Y;
    }
    const transform back = transform_upright(declared->up == UP_Y ? UP_Y : declared->up + (UP_MINUS_X - UP_X));
    const double factor = has_units ? 1 / root_scale : 1;
    return (transform){v3_scale(back.x, factor), v3_scale(back.y, factor), v3_scale(back.z, factor), back.origin};
}

// The process ends straight after, so Assimp's copy is not freed.
bool assimp_read(model_builder *builder)
{
    report *out = builder->out;
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    const struct aiScene *source = aiImportFileExWithProperties(
        out->path, aiProcess_Triangulate | aiProcess_ValidateDataStructure | aiProcess_TransformUVCoords, NULL,
        settings);
    if (!source || !source->mRootNode) {
        return fail(out, "the Assimp library cannot read it: %.300s", aiGetErrorString());
    }
    const conversion c = {source,
                          builder,
                          out,
                          path_has_extension(out->path, ".gltf") || path_has_extension(out->path, ".glb"),
                          list_of_none(source->mNumMeshes),
                          list_of_none(source->mNumTextures),
                          calloc(source->mNumMaterials + 1, sizeof *c.uv_sets)};
    bool read = (c.meshes && c.images && c.uv_sets) || fail_memory(out);
    for (unsigned i = 0; read && i < source->mNumMaterials; i++) {
        read = add_material(&c, i);
    }
    const transform undo = read_declared_units(&c);
    read = read && add_node(&c, source->mRootNode, &undo, NONE);
    free(c.meshes);
    free(c.images);
    free(c.uv_sets);
    return read && (builder->triangles.count > 0 || fail(out, "the Assimp library finds no faces in it"));
}
