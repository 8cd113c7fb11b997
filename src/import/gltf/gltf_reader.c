// glTF 2.0 and GLB: which extensions can be honoured, and the walk over the nodes.
// Assimp is slower at this and misreads quantized and instanced files, so it gets only glTF 1.0.
#include "gltf_animation.h"
#include "gltf_draco.h"
#include "gltf_materials.h"
#include "gltf_mesh.h"
#include "import/assimp/assimp_process.h"
#include "import/nodes.h"
#include "platform/files.h"

static const char INSTANCING[] = "EXT_mesh_gpu_instancing";

typedef struct {
    gltf_file file;
    bool counting; // the first walk only counts, so that a model past the limits is refused before it is built
    double triangles, triangles_done;
} gltf_reader;

// An extension that is required and unknown is taken to change only the look or the behaviour, unless it stands where
// geometry is defined.
static bool changes_geometry(const gltf_file *file, const char *extension)
{
    static const gltf_table HOLDERS[] = {TABLE_ACCESSORS, TABLE_BUFFERS, TABLE_VIEWS};
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(HOLDERS); i++) {
        for (size_t k = 0; k < file->tables[HOLDERS[i]].count; k++) {
            is_found |= json_extension(file->tables[HOLDERS[i]].at[k].json, extension) != NULL;
        }
    }
    for (size_t i = 0; i < file->tables[TABLE_MESHES].count; i++) {
        for (const cJSON *next = json_first(file->tables[TABLE_MESHES].at[i].json, "primitives"); next;
             next = next->next) {
            const gltf_item *points =
                gltf_find(file, TABLE_ACCESSORS, json_at(json_at(next, "attributes"), "POSITION"));
            is_found |= json_extension(next, extension) && !(points && json_at(points->json, "bufferView"));
        }
    }
    return is_found;
}

static bool check_extensions(const gltf_file *file)
{
    enum { MOST_CHECKED = 64 };
    static const char *const KNOWN[] = {"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                        "KHR_meshopt_compression"};
    const cJSON *item = json_first(file->root, "extensionsRequired");
    for (int checked = 0; item && checked < MOST_CHECKED; item = item->next, checked++) {
        const char *extension = cJSON_IsString(item) ? item->valuestring : "";
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
            known |= strcmp(extension, KNOWN[i]) == 0;
        }
        if (!known && changes_geometry(file, extension)) {
            return fail(file->out,
                        "its geometry needs the glTF extension %.100s, which cannot be read; export it again without "
                        "that, for instance from Blender",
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
        double matrix[MATRIX_NUMBERS] = {0};
        json_numbers(node, "matrix", matrix, MATRIX_NUMBERS);
        return transform_of_matrix(matrix);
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
    bool is_hidden;
    const cJSON *next; // the number of the next child to visit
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
    mesh_run run;
    bool added = gltf_add_mesh(file, node, shape, &run);
    // A skin's joints place its mesh, and its node does not.
    const bool is_placed = json_at(node, "skin") && !gltf_draco_of(file, json_first(shape->json, "primitives"));
    const transform *to_file = is_placed ? &IDENTITY : &where->to_file;
    for (uint32_t primitive = 0; added && primitive < run.count; primitive++) {
        for (size_t i = 0; added && i < copies.count; i++) {
            added = builder_add_instance(file->builder, run.first + primitive, where->owner,
                                         transform_within(to_file, instance_transform(&copies, i)));
            if (added) {
                list_last(&file->builder->draft.instances)->joint = is_placed ? NONE : where->joint;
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

static bool add_node(gltf_reader *gltf, const cJSON *number, const node_context *outer, node_context *inner)
{
    gltf_file *file = &gltf->file;
    // The first walk sets each node's mark and the second clears it, so either finds a node that comes twice.
    gltf_item *node = gltf_find(file, TABLE_NODES, number);
    if (!node || node->visited == gltf->counting) {
        return gltf_damaged(file, "the nodes do not form a tree");
    }
    node->visited = gltf->counting;
    gltf_item *shape = gltf_find(file, TABLE_MESHES, json_at(node->json, "mesh"));
    if (!shape && json_at(node->json, "mesh")) {
        return gltf_damaged(file, "a node's mesh does not exist");
    }
    const transform own = transform_of(node->json);
    const bool is_hidden = cJSON_IsFalse(json_at(json_extension(node->json, "KHR_node_visibility"), "visible"));
    *inner = (node_context){transform_within(&outer->to_file, own),
                            NONE,
                            outer->joint,
                            transform_within(&outer->to_joint, own),
                            outer->is_hidden || is_hidden,
                            json_first(node->json, "children")};
    file->node_places[node - file->tables[TABLE_NODES].at] = inner->to_file;
    const scene_node named = {bytes_of(json_text(node->json, "name")),
                              bytes_of(json_text(shape ? shape->json : NULL, "name")), shape != NULL, &inner->to_file};
    return inner->is_hidden ||
           ((gltf->counting || add_node_element(file->builder, named, outer->owner, &inner->owner)) &&
            add_joint(file, node, outer, inner) && (!shape || add_instances(gltf, node->json, shape, inner)));
}

// With a stack of its own, as a chain of nodes may be of any length.
static bool add_nodes(gltf_reader *gltf, const cJSON *roots)
{
    LIST(node_context) open = {0};
    report *out = gltf->file.out;
    bool is_added = list_add(&open, (node_context){IDENTITY, NONE, NONE, IDENTITY, false, roots}) || fail_memory(out);
    while (is_added && open.count > 0) {
        node_context *outer = list_last(&open);
        const cJSON *number = outer->next;
        if (number) {
            node_context inner;
            outer->next = number->next;
            is_added = add_node(gltf, number, outer, &inner) && (list_add(&open, inner) || fail_memory(out));
        } else {
            open.count--;
        }
    }
    free(open.at);
    return is_added;
}

static bool read_scene(gltf_reader *gltf)
{
    gltf_file *file = &gltf->file;
    if (file->tables[TABLE_SCENES].count == 0) {
        return fail(file->out, "the file has no scene to show; export it again with one");
    }
    const gltf_item *chosen = gltf_find(file, TABLE_SCENES, json_at(file->root, "scene"));
    const cJSON *roots = json_first((chosen ? chosen : file->tables[TABLE_SCENES].at)->json, "nodes");
    file->node_places = malloc((file->tables[TABLE_NODES].count + 1) * sizeof *file->node_places);
    if (!file->node_places) {
        return fail_memory(file->out);
    }
    for (size_t i = 0; i < file->tables[TABLE_NODES].count; i++) {
        file->node_places[i] = IDENTITY;
    }
    gltf->counting = true;
    if (!add_nodes(gltf, roots) || !within_model_limits(0, gltf->triangles, file->out)) {
        return false;
    }
    gltf->counting = false;
    gltf_read_animations(file);
    return gltf_unpack_draco(file) && gltf_add_materials(file) && add_nodes(gltf, roots);
}

// Assimp opens the buffers itself, under exactly the names that the file gives.
static bool hand_to_assimp(gltf_file *file)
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
    }
    return import_with_assimp(ASSIMP_GLTF_1, (bytes){0}, file->builder);
}

bool read_gltf(bytes content, model_builder *builder, project *files)
{
    gltf_reader gltf = {0};
    bool read = gltf_open(content, builder, files, &gltf.file) && check_extensions(&gltf.file);
    if (read) {
        read = json_text(json_at(gltf.file.root, "asset"), "version")[0] == '2' ? read_scene(&gltf)
                                                                                : hand_to_assimp(&gltf.file);
    }
    gltf_close(&gltf.file);
    builder->declared.units = (reading){1, IDENTITY.y};
    return read;
}
