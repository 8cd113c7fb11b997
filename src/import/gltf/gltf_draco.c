#include "gltf_draco.h"
#include "gltf_materials.h"
#include "import/assimp/assimp_process.h"

static const char DRACO[] = "KHR_draco_mesh_compression";
static const char SKELETON[] = "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_draco_mesh_compression\"],"
                               "\"scene\":0,\"scenes\":[{\"nodes\":[]}],\"nodes\":[],\"meshes\":[],\"accessors\":[],"
                               "\"bufferViews\":[],\"buffers\":[]}";

// cJSON adds nothing to a null object, so a lack of memory shows only as a file that Assimp refuses.
typedef struct {
    gltf_file *file;
    cJSON *root;
    LIST(char) data;
    uint32_t primitives, accessors;
} parcel;

const cJSON *gltf_draco_of(const gltf_file *file, const cJSON *primitive)
{
    const gltf_item *points = gltf_find(file, TABLE_ACCESSORS, json_at(json_at(primitive, "attributes"), "POSITION"));
    return points && !json_at(points->json, "bufferView") ? json_extension(primitive, DRACO) : NULL;
}

static cJSON *new_item(const cJSON *owner, const char *key)
{
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(owner, key), item);
    return item;
}

// Copies the accessor that `index` names, and names the copy in `owner`.
static void add_accessor(parcel *out, const cJSON *index, cJSON *owner, const char *key)
{
    const gltf_item *accessor = gltf_find(out->file, TABLE_ACCESSORS, index);
    if (accessor) {
        cJSON *copy = new_item(out->root, "accessors");
        cJSON_AddNumberToObject(copy, "componentType", json_number(accessor->json, "componentType", 0));
        cJSON_AddNumberToObject(copy, "count", (double)json_size(accessor->json, "count"));
        cJSON_AddStringToObject(copy, "type", json_text(accessor->json, "type"));
        cJSON_AddNumberToObject(owner, key, out->accessors++);
    }
}

static void add_attributes(parcel *out, const cJSON *primitive, cJSON *copy, cJSON *packing)
{
    static const char *const NAMES[] = {"POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1"};
    enum { FIRST_UVS = 3 };
    const gltf_item *surface = gltf_find(out->file, TABLE_MATERIALS, json_at(primitive, "material"));
    const cJSON *ids = json_at(json_extension(primitive, DRACO), "attributes");
    cJSON *accessors = cJSON_AddObjectToObject(copy, "attributes");
    cJSON *new_ids = cJSON_AddObjectToObject(packing, "attributes");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char uv_key[UV_KEY_SIZE];
        gltf_uv_key(gltf_uv_use(surface ? surface->json : NULL, i == FIRST_UVS ? SLOT_BASE : SLOT_EXTRA), uv_key);
        const char *key = i < FIRST_UVS ? NAMES[i] : uv_key;
        if (json_at(ids, key)) {
            add_accessor(out, json_at(json_at(primitive, "attributes"), key), accessors, NAMES[i]);
            cJSON_AddNumberToObject(new_ids, NAMES[i], json_number(ids, key, 0));
        }
    }
}

static bool add_primitive(parcel *out, const cJSON *primitive)
{
    bytes packed;
    if (!gltf_view(out->file, json_at(json_extension(primitive, DRACO), "bufferView"), &packed)) {
        return false;
    }
    if (!list_reserve(&out->data, packed.size + 4) || !out->data.at) {
        return fail_memory(out->file->out);
    }
    cJSON *view = new_item(out->root, "bufferViews");
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)out->data.count);
    cJSON_AddNumberToObject(view, "byteLength", (double)packed.size);
    memset(out->data.at + out->data.count + packed.size, 0, 4);
    memcpy(out->data.at + out->data.count, packed.at, packed.size);
    out->data.count += (packed.size + 3) / 4 * 4;

    cJSON *shape = new_item(out->root, "meshes");
    cJSON_AddArrayToObject(shape, "primitives");
    cJSON *copy = new_item(shape, "primitives");
    cJSON *packing = cJSON_AddObjectToObject(cJSON_AddObjectToObject(copy, "extensions"), DRACO);
    cJSON_AddNumberToObject(packing, "bufferView", out->primitives);
    add_accessor(out, json_at(primitive, "indices"), copy, "indices");
    add_attributes(out, primitive, copy, packing);
    cJSON_AddNumberToObject(new_item(out->root, "nodes"), "mesh", out->primitives);
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(json_first(out->root, "scenes"), "nodes"),
                         cJSON_CreateNumber(out->primitives++));
    return true;
}

static bool send_as_glb(const parcel *out)
{
    enum { HEADER = 20, CHUNK_HEADER = 8, GLTF = 0x46546C67, JSON = 0x4E4F534A, BIN = 0x004E4942 };
    cJSON_AddNumberToObject(new_item(out->root, "buffers"), "byteLength", (double)out->data.count);
    char *json = cJSON_PrintUnformatted(out->root);
    const size_t length = json ? strlen(json) : 0;
    const size_t padded = (length + 3) / 4 * 4;
    const size_t size = HEADER + padded + CHUNK_HEADER + out->data.count;
    char *glb = json ? malloc(size) : NULL;
    if (glb) {
        memset(glb, ' ', HEADER + padded);
        memcpy(glb, (uint32_t[]){GLTF, 2, (uint32_t)size, (uint32_t)padded, JSON}, HEADER);
        memcpy(glb + HEADER, json, length); // NOLINT(bugprone-not-null-terminated-result): a chunk ends in spaces
        memcpy(glb + HEADER + padded, (uint32_t[]){(uint32_t)out->data.count, BIN}, CHUNK_HEADER);
        memcpy(glb + size - out->data.count, out->data.at, out->data.count);
    }
    const bool is_read =
        glb ? import_with_assimp(ASSIMP_DRACO, (bytes){glb, size}, &out->file->unpacked) : fail_memory(out->file->out);
    free(glb);
    free(json);
    return is_read;
}

bool gltf_unpack_draco(gltf_file *file)
{
    parcel out = {.file = file, .root = cJSON_Parse(SKELETON)};
    model_builder *unpacked = &file->unpacked;
    unpacked->out = file->out;
    bool is_read = true;
    for (gltf_item *shape = file->tables[TABLE_MESHES].at; shape < list_end(&file->tables[TABLE_MESHES]); shape++) {
        shape->first_unpacked = out.primitives;
        for (const cJSON *next = json_first(shape->json, "primitives"); is_read && next; next = next->next) {
            is_read = !gltf_draco_of(file, next) || add_primitive(&out, next);
        }
    }
    is_read = is_read && (out.primitives == 0 || send_as_glb(&out)) &&
              (unpacked->draft.meshes.count == out.primitives || gltf_damaged(file, "Draco data does not decode"));
    for (const mesh *shape = unpacked->draft.meshes.at; is_read && shape < list_end(&unpacked->draft.meshes); shape++) {
        for (size_t i = 0; i < 3 * (size_t)shape->triangle_count; i++) {
            unpacked->triangles.at[shape->first_triangle + i / 3].corner[i % 3] -= shape->first_vertex;
        }
    }
    cJSON_Delete(out.root);
    free(out.data.at);
    return is_read;
}
