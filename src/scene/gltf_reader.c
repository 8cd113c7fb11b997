// glTF 2.0 and GLB: which extensions can be honoured, and the walk over the nodes.
// Assimp is slower at this and misreads quantized and instanced files, so it gets only Draco and glTF 1.0.
#include "gltf_materials.h"
#include "gltf_mesh.h"
#include "importer.h"
#include "readers.h"

enum { MAX_NODE_DEPTH = 512 };

static const char DRACO[] = "KHR_draco_mesh_compression";
static const char INSTANCING[] = "EXT_mesh_gpu_instancing";
static const char MESHOPT[] = "EXT_meshopt_compression";

typedef struct {
    gltf_file file;
    scene *model;
    bool counting; // the first walk only counts, so that a model past the limits is refused before it is built
    double triangles;
} gltf_reader;

static bool lists(const gltf_file *file, const char *key, const char *extension)
{
    const cJSON *array = json_at(file->root, key);
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next) {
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
    const cJSON *required = json_at(file->root, "extensionsRequired");
    for (const cJSON *item = required ? required->child : NULL; item; item = item->next) {
        const char *extension = cJSON_IsString(item) ? item->valuestring : "";
        bool known = false;
        for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++) {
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

// The rotation is a quaternion.
static transform compose(const double shift[3], const double q[4], const double scale[3])
{
    const double square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    const rw_vec3 axis = v3(q[0], q[1], q[2]);
    rw_vec3 columns[3] = {IDENTITY.x, IDENTITY.y, IDENTITY.z};
    for (int i = 0; i < 3; i++) {
        const rw_vec3 twist = v3_cross(axis, v3_along(v3_cross(axis, columns[i]), columns[i], q[3]));
        columns[i] = v3_scale(v3_along(columns[i], twist, square > 0 ? 2 / square : 0), scale[i]);
    }
    return (transform){columns[0], columns[1], columns[2], v3(shift[0], shift[1], shift[2])};
}

static transform transform_of(const cJSON *node)
{
    if (json_at(node, "matrix")) {
        double m[16] = {0};
        json_numbers(node, "matrix", m, 16);
        return (transform){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    double parts[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
    json_numbers(node, "translation", parts[0], 3);
    json_numbers(node, "rotation", parts[1], 4);
    json_numbers(node, "scale", parts[2], 3);
    return compose(parts[0], parts[1], parts[2]);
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
        opened->count = opened->count > 0 ? opened->count : opened->parts[i].count;
    }
    opened->count += opened->count == 0;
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
    return compose(parts[0], parts[1], parts[2]);
}

static bool add_name(gltf_reader *gltf, const cJSON *json, uint32_t *current)
{
    const char *text = json_text(json, "name");
    return gltf->counting || !*text || scene_add_name(gltf->model, bytes_of(text), *current, current, gltf->file.out);
}

static bool add_mesh(gltf_reader *gltf, const cJSON *node, const transform *place, uint32_t node_name)
{
    gltf_file *file = &gltf->file;
    const gltf_item *mesh = gltf_find(file, TABLE_MESHES, json_at(node, "mesh"));
    instances copies;
    if (!mesh || !open_instances(file, node, &copies) || !add_name(gltf, mesh->json, &node_name)) {
        return gltf_damaged(file, "a node's mesh does not exist");
    }
    const cJSON *primitives = json_at(mesh->json, "primitives");
    for (const cJSON *primitive = primitives ? primitives->child : NULL; primitive; primitive = primitive->next) {
        if (gltf->counting) {
            gltf->triangles += (double)gltf_triangle_count(file, primitive) * (double)copies.count;
            continue;
        }
        for (size_t i = 0; i < copies.count; i++) {
            const transform placed = transform_within(place, instance_transform(&copies, i));
            if (!gltf_add_primitive(file, primitive, &placed, node_name, gltf->model)) {
                return false;
            }
        }
        report_progress(file->out, gltf->model->triangles.count, (size_t)gltf->triangles);
    }
    return true;
}

static bool add_nodes(gltf_reader *gltf, const cJSON *numbers, const transform *outer, uint32_t outer_name, int depth)
{
    for (const cJSON *number = numbers ? numbers->child : NULL; number; number = number->next) {
        gltf_item *node = gltf_find(&gltf->file, TABLE_NODES, number);
        if (!node || node->visited == gltf->counting || depth > MAX_NODE_DEPTH) {
            return gltf_damaged(&gltf->file, "the nodes do not form a tree");
        }
        node->visited = gltf->counting;
        const transform place = transform_within(outer, transform_of(node->json));
        uint32_t node_name = outer_name;
        if (!add_name(gltf, node->json, &node_name) ||
            (json_at(node->json, "mesh") && !add_mesh(gltf, node->json, &place, node_name)) ||
            !add_nodes(gltf, json_at(node->json, "children"), &place, node_name, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool read_scene(gltf_reader *gltf)
{
    gltf_file *file = &gltf->file;
    const gltf_item *chosen = gltf_find(file, TABLE_SCENES, json_at(file->root, "scene"));
    chosen = chosen || file->tables[TABLE_SCENES].count == 0 ? chosen : file->tables[TABLE_SCENES].at;
    if (!chosen) {
        return fail(file->out, "the file has no scene to show; export it again with one");
    }
    const cJSON *roots = json_at(chosen->json, "nodes");
    gltf->counting = true;
    if (!add_nodes(gltf, roots, &IDENTITY, NONE, 0) || !scene_within_limits(0, gltf->triangles, file->out)) {
        return false;
    }
    gltf->counting = false;
    return gltf_add_materials(file, gltf->model) &&
           scene_reserve(gltf->model, (size_t)gltf->triangles / 2, (size_t)gltf->triangles, file->out) &&
           add_nodes(gltf, roots, &IDENTITY, NONE, 0);
}

static bool read_draco(gltf_file *file, size_t size, scene *model)
{
    if (lists(file, "extensionsUsed", INSTANCING) || lists(file, "extensionsUsed", MESHOPT)) {
        return fail(file->out, "Draco cannot be read together with instancing or meshopt; export it without Draco");
    }
    for (size_t i = 0; i < file->tables[TABLE_BUFFERS].count; i++) {
        gltf_item *buffer = &file->tables[TABLE_BUFFERS].at[i];
        if (!gltf_load_buffer(file, buffer)) {
            return false;
        }
        size += buffer->content.size;
    }
    return import_with_assimp(size, "export it again without Draco compression", model, file->out);
}

bool read_gltf(bytes content, scene *model, report *out)
{
    gltf_reader gltf = {.model = model};
    bool read = gltf_open(content, out, &gltf.file) && check_extensions(&gltf.file);
    if (read && json_text(json_at(gltf.file.root, "asset"), "version")[0] != '2') {
        read = import_with_assimp(content.size, "export it again as glTF 2.0", model, out);
    } else if (read) {
        read = lists(&gltf.file, "extensionsRequired", DRACO) ? read_draco(&gltf.file, content.size, model)
                                                              : read_scene(&gltf);
    }
    gltf_close(&gltf.file);
    model->scale = 1;
    model->up = UP_Y;
    return read;
}
