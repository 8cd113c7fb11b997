#include "conversion.h"
#include "import/nodes.h"
#include "import/numbers.h"
#include "import/skinning.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

static rw_vec3 vector_of(struct aiVector3D v)
{
    return v3((double)v.x, (double)v.y, (double)v.z);
}

static double encoded(const conversion *c, float channel)
{
    return is_gltf(c) ? srgb_from_linear((double)channel) : (double)channel;
}

static bool needs_uvs(const conversion *c, const struct aiMesh *shape, int slot)
{
    const uint32_t *images = c->builder->draft.materials.at[shape->mMaterialIndex].image;
    return c->format == ASSIMP_DRACO || images[slot] != NONE || (slot == SLOT_BASE && images[SLOT_MASK] != NONE);
}

static bool add_vertex(const conversion *c, const struct aiMesh *shape, unsigned i, const skin_blend *bones)
{
    vertex added = {.point = vector_of(shape->mVertices[i])};
    rw_vec3 normal = {0, 0, 0};
    double colour[4];
    double uvs[UV_SETS][2];
    if (shape->mNormals) {
        normal = vector_of(shape->mNormals[i]);
        added.normal = &normal;
    }
    if (shape->mColors[0]) {
        const struct aiColor4D rgba = shape->mColors[0][i];
        const double channels[4] = {encoded(c, rgba.r), encoded(c, rgba.g), encoded(c, rgba.b), (double)rgba.a};
        added.colour = memcpy(colour, channels, sizeof colour);
    }
    for (int slot = 0; slot < UV_SETS; slot++) {
        const unsigned number = c->format == ASSIMP_DRACO ? (unsigned)slot : c->uv_sets[shape->mMaterialIndex][slot];
        const struct aiVector3D *set = shape->mTextureCoords[shape->mTextureCoords[number] ? number : 0];
        if (set && needs_uvs(c, shape, slot)) {
            uvs[slot][0] = (double)set[i].x;
            uvs[slot][1] = 1 - (double)set[i].y;
            added.uv[slot] = uvs[slot];
        }
    }
    if (bones) {
        skin_apply(&bones[i], &added.point, &normal);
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

static transform transform_of(const struct aiMatrix4x4 *m)
{
    return (transform){v3_of((float[]){m->a1, m->b1, m->c1}), v3_of((float[]){m->a2, m->b2, m->c2}),
                       v3_of((float[]){m->a3, m->b3, m->c3}), v3_of((float[]){m->a4, m->b4, m->c4})};
}

// Below the root.
static transform place_of(const struct aiNode *node)
{
    transform place = IDENTITY;
    for (; node->mParent; node = node->mParent) {
        const transform own = transform_of(&node->mTransformation);
        place = transform_within(&own, place);
    }
    return place;
}

// For each vertex, what takes it to where its bones rest, in the coordinates of its node. Null when out of memory.
static skin_blend *blend_bones(const struct aiMesh *shape, const struct aiNode *node)
{
    skin_blend *blends = calloc(shape->mNumVertices + 1, sizeof *blends);
    const transform own = place_of(node);
    const transform to_own = transform_inverse(&own);
    for (unsigned i = 0; blends && i < shape->mNumBones; i++) {
        const struct aiBone *bone = shape->mBones[i];
        const transform place = bone->mNode ? transform_within(&to_own, place_of(bone->mNode)) : IDENTITY;
        const transform whole = transform_within(&place, transform_of(&bone->mOffsetMatrix));
        for (unsigned k = 0; bone->mNode && k < bone->mNumWeights; k++) {
            skin_add(&blends[bone->mWeights[k].mVertexId], &whole, (double)bone->mWeights[k].mWeight);
        }
    }
    return blends;
}

static bool add_mesh(const conversion *c, const struct aiNode *node, unsigned index)
{
    const struct aiMesh *shape = c->source->mMeshes[index];
    model_builder *builder = c->builder;
    const uint32_t first = (uint32_t)builder->points.count;
    skin_blend *bones = shape->mNumBones > 0 ? blend_bones(shape, node) : NULL;
    bool added = (bones || shape->mNumBones == 0 || fail_memory(c->out)) &&
                 builder_reserve(builder, shape->mNumVertices, shape->mNumFaces) &&
                 builder_begin_mesh(builder, material_of(c, shape), &c->meshes[index]);
    for (unsigned i = 0; added && i < shape->mNumVertices; i++) {
        added = add_vertex(c, shape, i, bones);
    }
    for (unsigned i = 0; added && i < shape->mNumFaces; i++) {
        const unsigned *at = shape->mFaces[i].mIndices;
        added = shape->mFaces[i].mNumIndices != 3 ||
                builder_add_triangle(builder, (triangle){{first + at[0], first + at[1], first + at[2]}});
    }
    free(bones);
    builder_end_mesh(builder);
    return added;
}

// Null if there is none.
static const struct aiMetadataEntry *metadata_at(const struct aiMetadata *data, const char *key)
{
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, key) == 0) {
            return &data->mValues[i];
        }
    }
    return NULL;
}

static double metadata_number(const struct aiMetadata *data, const char *key, double fallback)
{
    const struct aiMetadataEntry *entry = metadata_at(data, key);
    switch (entry ? entry->mType : AI_META_MAX) {
    case AI_INT32:
        return number_at(entry->mData, NUMBER_I32);
    case AI_FLOAT:
        return number_at(entry->mData, NUMBER_F32);
    case AI_DOUBLE:
        return number_at(entry->mData, NUMBER_F64);
    default:
        return fallback;
    }
}

static bool is_from_blender(const struct aiScene *source)
{
    const struct aiMetadataEntry *entry = metadata_at(source->mMetaData, "SourceAsset_Generator");
    return entry && entry->mType == AI_AISTRING && bytes_start_with(text_of(entry->mData), "Blender");
}

// Assimp makes up a root, names for nodes that have none, and nodes for the parts of an FBX transform.
static bytes name_in_file(const conversion *c, const struct aiNode *node)
{
    const bytes name = text_of(&node->mName);
    const bool is_made_up = (!node->mParent && node->mNumMeshes == 0 && !is_gltf(c)) ||
                            bytes_contain(name, "$ColladaAutoName$") || bytes_contain(name, "$AssimpFbx$");
    return is_made_up ? (bytes){0} : name;
}

static bool add_node(const conversion *c, const struct aiNode *node, const transform *outer, uint32_t parent)
{
    if (metadata_number(node->mMetaData, "Visibility", 1) == 0) {
        return true;
    }
    // An FBX file's root has no transform. From 5.4 on, Assimp puts the file's units and axes there.
    const bool is_fbx_root = !node->mParent && c->format == ASSIMP_FBX;
    const transform to_file = is_fbx_root ? *outer : transform_within(outer, transform_of(&node->mTransformation));
    scene_node names = {.to_file = &to_file, .own = name_in_file(c, node), .has_mesh = node->mNumMeshes > 0};
    if (names.has_mesh) {
        names.of_mesh = text_of(&c->source->mMeshes[node->mMeshes[0]]->mName);
    }
    uint32_t owner = NONE;
    bool added = add_node_element(c->builder, names, parent, &owner);
    for (unsigned i = 0; added && i < node->mNumMeshes; i++) {
        const unsigned index = node->mMeshes[i];
        added = (c->meshes[index] != NONE || add_mesh(c, node, index)) &&
                builder_add_instance(c->builder, c->meshes[index], owner, to_file) &&
                (i == 0 || builder_add_alias(c->builder, owner, text_of(&c->source->mMeshes[index]->mName)));
    }
    for (unsigned i = 0; added && i < node->mNumChildren; i++) {
        added = add_node(c, node->mChildren[i], &to_file, owner);
    }
    return added;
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
    reading *declared = &c->builder->declared.units;
    if (is_gltf(c)) {
        return IDENTITY;
    }
    if (c->format == ASSIMP_FBX) {
        const struct aiMetadata *data = c->source->mMetaData;
        const double centimetres = metadata_number(data, "UnitScaleFactor", 1);
        const rw_vec3 axes[] = {IDENTITY.x, IDENTITY.y, IDENTITY.z};
        declared->scale = within(centimetres, 1e-9, 1e9) ? tidy_scale(centimetres / 100) : 0;
        declared->up = v3_scale(axes[(int)clamped(metadata_number(data, "UpAxis", 1), 0, 2)],
                                metadata_number(data, "UpAxisSign", 1) < 0 ? -1 : 1);
        return IDENTITY;
    }
    const transform root = transform_of(&c->source->mRootNode->mTransformation);
    const double root_scale = v3_length(root.x);
    const bool has_units = c->format == ASSIMP_DAE && within(root_scale, 1e-9, 1e9);
    declared->scale = has_units ? tidy_scale(root_scale) : 0;
    if (c->format == ASSIMP_3DS || root.z.y > root_scale / 2) {
        declared->up = IDENTITY.z;
    } else {
        declared->up = root.x.y > root_scale / 2 ? IDENTITY.x : IDENTITY.y;
    }
    const transform turn = transform_upright(declared->up);
    const transform back = transform_undone(&turn);
    return transform_scaled(&back, has_units ? 1 / root_scale : 1);
}

// The process ends straight after, so Assimp's copy is not freed.
bool assimp_read(assimp_format format, bytes content, model_builder *builder)
{
    static const char *const EXTENSIONS[] = {"fbx", "dae", "3ds", "gltf", "glb"};
    const unsigned steps = aiProcess_Triangulate | aiProcess_ValidateDataStructure | aiProcess_TransformUVCoords |
                           aiProcess_PopulateArmatureData;
    report *out = builder->out;
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    const struct aiScene *source = content.size == 0 || content.size > UINT32_MAX
                                       ? aiImportFileExWithProperties(out->path, steps, NULL, settings)
                                       : aiImportFileFromMemoryWithProperties(content.at, (unsigned)content.size, steps,
                                                                              EXTENSIONS[format], settings);
    if (!source || !source->mRootNode) {
        return fail(out, "the Assimp library cannot read it: %.300s", aiGetErrorString());
    }
    const conversion c = {source,
                          format,
                          builder,
                          out,
                          is_from_blender(source),
                          list_of_none(source->mNumMeshes),
                          list_of_none(source->mNumTextures),
                          calloc(source->mNumMaterials + 1, sizeof *c.uv_sets)};
    bool read = ((c.meshes && c.images && c.uv_sets) || fail_memory(out)) && assimp_add_materials(&c);
    const transform undo = read_declared_units(&c);
    read = read && add_node(&c, source->mRootNode, &undo, NONE);
    free(c.meshes);
    free(c.images);
    free(c.uv_sets);
    return read && (builder->triangles.count > 0 || fail(out, "the Assimp library finds no faces in it"));
}
