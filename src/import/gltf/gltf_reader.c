// glTF 2.0 and GLB: which extensions can be honoured, and the walk over the nodes.
// Assimp is slower at this and misreads quantized and instanced files, so it gets only Draco and glTF 1.0.
#include "gltf_animation.h"
#include "gltf_materials.h"
#include "gltf_mesh.h"
#include "import/assimp/assimp_process.h"
#include "import/nodes.h"
#include "platform/files.h"

enum { MAX_NODE_DEPTH = 512 };

static const char DRACO[] = "KHR_draco_mesh_compression";
static const char INSTANCING[] = "EXT_mesh_gpu_instancing";
static const char MESHOPT[] = "EXT_meshopt_compression";

typedef struct {
    gltf_file file;
    bool counting; // the first walk only counts, so that a model past the limits is refused before it is built
    double triangles, triangles_done;
} gltf_reader;

static bool lists(const gltf_file *file, const char *key, const char *extension)
{
    for (const cJSON *item = json_first(file->root, key); item; item = item->next) {
        if (cJSON_IsString(item) && strcmp(item->valuestring, extension) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_extensions(const gltf_file *file)
{
    // Prefixes. Those on materials, textures and lights change only the look.
    static const char *const KNOWN[] = {
        DRACO,          INSTANCING,     MESHOPT,      "KHR_mesh_quantization", "KHR_materials_",
        "KHR_texture_", "EXT_texture_", "KHR_lights_"};
    for (const cJSON *item = json_first(file->root, "extensionsRequired"); item; item = item->next) {
        const char *extension = cJSON_IsString(item) ? item->valuestring : "";
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
            known |= bytes_start_with(bytes_of(extension), KNOWN[i]);
        }
        if (!known) {
            return fail(file->out,
                        "it needs the glTF extension %.100s, which cannot be read; export it again without that, for "
                        "instance from Blender",
                        extension);
        }
    }
    return true;
}

// Of a translation, a quaternion and a scale.
static rw_pose pose_of_parts(double parts[3][4])
{
    const rw_quaternion q = {parts[1][0], parts[1][1], parts[1][2], parts[1][3]};
    return (rw_pose){v3(parts[0][0], parts[0][1], parts[0][2]), quaternion_dot(q, q) > 0 ? q : (rw_quaternion){.w = 1},
                     v3(parts[2][0], parts[2][1], parts[2][2])};
}

static rw_pose rest_pose(const cJSON *node)
{
    double parts[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
    json_numbers(node, "translation", parts[0], 3);
    json_numbers(node, "rotation", parts[1], 4);
    json_numbers(node, "scale", parts[2], 3);
    return pose_of_parts(parts);
}

static transform transform_of(const cJSON *node)
{
    if (json_at(node, "matrix")) {
        double m[16] = {0};
        json_numbers(node, "matrix", m, 16);
        return (transform){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    const rw_pose rest = rest_pose(node);
    return transform_of_pose(&rest);
}

// Translations, rotations and scales. A node that is not instanced has none of them, and one instance.
typedef struct {
    gltf_accessor parts[3];
    size_t count;
} instances;

static bool open_instances(gltf_file *file, const cJSON *node, instances *opened)
{
    static const char *const NAMES[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const cJSON *attributes = json_at(json_extension(node, INSTANCING), "attributes");
    opened->count = 0;
    for (size_t i = 0; i < 3; i++) {
        if (!gltf_open_accessor(file, json_at(attributes, NAMES[i]), i == 1 ? 4 : 3, opened->count,
                                &opened->parts[i])) {
            return false;
        }
        if (opened->count == 0) {
            opened->count = opened->parts[i].count;
        }
    }
    if (opened->count == 0) {
        opened->count = 1;
    }
    return true;
}

static transform instance_transform(const instances *copies, size_t which)
{
    double parts[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
    for (size_t i = 0; i < 3; i++) {
        for (size_t component = 0; component < copies->parts[i].components; component++) {
            parts[i][component] = gltf_number(&copies->parts[i], which, component);
        }
    }
    const rw_pose own = pose_of_parts(parts);
    return transform_of_pose(&own);
}

// What a node hands down to its mesh and its children.
typedef struct {
    transform to_file;
    uint32_t owner, joint;
    transform to_joint;
} node_context;

static bool add_instances(gltf_reader *gltf, const cJSON *node, gltf_item *shape, const node_context *where)
{
    gltf_file *file = &gltf->file;
    instances copies;
    if (!open_instances(file, node, &copies)) {
        return false;
    }
    const double triangles = gltf_mesh_triangles(file, shape) * (double)copies.count;
    if (gltf->counting) {
        gltf->triangles += triangles;
        return true;
    }
    bool added = gltf_add_mesh(file, shape);
    for (uint32_t primitive = 0; added && primitive < shape->count; primitive++) {
        for (size_t i = 0; added && i < copies.count; i++) {
            added = builder_add_instance(file->builder, shape->number + primitive, where->owner,
                                         transform_within(&where->to_file, instance_transform(&copies, i)));
            if (added) {
                list_last(&file->builder->draft.instances)->joint = where->joint;
            }
        }
    }
    gltf->triangles_done += triangles;
    return added && report_progress(file->out, (size_t)gltf->triangles_done, (size_t)gltf->triangles);
}

// Makes the node a joint if it has keyframes.
static bool add_joint(gltf_file *file, const gltf_item *node, const node_context *outer, node_context *inner)
{
    const track *keys = file->tracks ? gltf_tracks(file, node) : NULL;
    if (!keys || keys[TRACK_POSITION].count + keys[TRACK_ROTATION].count + keys[TRACK_SCALE].count == 0) {
        return true;
    }
    animation *motion = &file->builder->draft.motion;
    const transform own = transform_of(node->json);
    const rw_pose rest = json_at(node->json, "matrix") ? pose_of_transform(&own) : rest_pose(node->json);
    inner->joint = (uint32_t)motion->joints.count;
    inner->to_joint = IDENTITY;
    return list_add(&motion->joints, (joint){outer->joint, outer->to_joint, rest, {keys[0], keys[1], keys[2]}}) ||
           fail_memory(file->out);
}

static bool add_nodes(gltf_reader *gltf, const cJSON *first, const node_context *outer, int depth)
{
    gltf_file *file = &gltf->file;
    for (const cJSON *number = first; number; number = number->next) {
        // The first walk sets each node's mark and the second clears it, so either finds a node that comes twice.
        gltf_item *node = gltf_find(file, TABLE_NODES, number);
        if (!node || node->visited == gltf->counting || depth > MAX_NODE_DEPTH) {
            return gltf_damaged(file, "the nodes do not form a tree");
        }
        node->visited = gltf->counting;
        gltf_item *shape = gltf_find(file, TABLE_MESHES, json_at(node->json, "mesh"));
        if (!shape && json_at(node->json, "mesh")) {
            return gltf_damaged(file, "a node's mesh does not exist");
        }
        const transform own = transform_of(node->json);
        node_context inner = {transform_within(&outer->to_file, own), NONE, outer->joint,
                              transform_within(&outer->to_joint, own)};
        const node_names names = {bytes_of(json_text(node->json, "name")),
                                  bytes_of(json_text(shape ? shape->json : NULL, "name")), shape != NULL};
        if ((!gltf->counting && !add_node_element(file->builder, names, outer->owner, &inner.owner)) ||
            !add_joint(file, node, outer, &inner) || (shape && !add_instances(gltf, node->json, shape, &inner)) ||
            !add_nodes(gltf, json_first(node->json, "children"), &inner, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool read_scene(gltf_reader *gltf)
{
    gltf_file *file = &gltf->file;
    if (file->tables[TABLE_SCENES].count == 0) {
        return fail(file->out, "the file has no scene to show; export it again with one");
    }
    const gltf_item *chosen = gltf_find(file, TABLE_SCENES, json_at(file->root, "scene"));
    const cJSON *roots = json_first((chosen ? chosen : file->tables[TABLE_SCENES].at)->json, "nodes");
    const node_context top = {IDENTITY, NONE, NONE, IDENTITY};
    gltf->counting = true;
    if (!add_nodes(gltf, roots, &top, 0) || !within_model_limits(0, gltf->triangles, file->out)) {
        return false;
    }
    gltf->counting = false;
    gltf_read_animations(file);
    return gltf_add_materials(file) && add_nodes(gltf, roots, &top, 0);
}

// Assimp opens the buffers itself, under exactly the names that the file gives.
static bool hand_to_assimp(gltf_file *file, size_t size, const char *advice)
{
    char folder[PATH_SIZE];
    path_folder(file->out->path, folder);
    for (size_t i = 0; i < file->tables[TABLE_BUFFERS].count; i++) {
        const cJSON *buffer = file->tables[TABLE_BUFFERS].at[i].json;
        const char *uri = json_text(buffer, "uri");
        char path[PATH_SIZE];
        if (!gltf_uri_is_file(uri)) {
            continue;
        }
        if (!path_join(folder, bytes_of(uri), path) || file_kind_of(path) == FILE_ABSENT) {
            return gltf_lacks_buffer(file, uri);
        }
        if (!gltf_admit_buffer(file, uri, path)) {
            return false;
        }
        size += json_size(buffer, "byteLength");
    }
    return import_with_assimp(size, advice, file->builder);
}

static bool read_draco(gltf_file *file, size_t size)
{
    if (lists(file, "extensionsUsed", INSTANCING) || lists(file, "extensionsUsed", MESHOPT)) {
        return fail(file->out, "Draco cannot be read together with instancing or meshopt; export it without Draco");
    }
    // Assimp does not check that they are whole.
    for (size_t i = 0; i < file->tables[TABLE_BUFFERS].count; i++) {
        if (!gltf_load_buffer(file, &file->tables[TABLE_BUFFERS].at[i])) {
            return false;
        }
    }
    return hand_to_assimp(file, size, "export it again without Draco compression");
}

bool read_gltf(bytes content, model_builder *builder, project *files)
{
    gltf_reader gltf = {0};
    bool read = gltf_open(content, builder, files, &gltf.file) && check_extensions(&gltf.file);
    if (read && json_text(json_at(gltf.file.root, "asset"), "version")[0] != '2') {
        read = hand_to_assimp(&gltf.file, content.size, "export it again as glTF 2.0");
    } else if (read) {
        read =
            lists(&gltf.file, "extensionsRequired", DRACO) ? read_draco(&gltf.file, content.size) : read_scene(&gltf);
    }
    gltf_close(&gltf.file);
    builder->declared = (declared_units){.scale = 1, .up = UP_Y};
    return read;
}
