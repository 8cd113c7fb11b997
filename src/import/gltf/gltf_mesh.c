#include "gltf_mesh.h"
#include "gltf_deform.h"
#include "gltf_draco.h"
#include "gltf_materials.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct {
    gltf_accessor values;
    double offset[2], scale[2], cosine, sine;
} uv_source;

typedef struct {
    gltf_accessor indices, points, normals, colours;
    uv_source uvs[UV_SETS];
    deformation bent;
    size_t triangles, mode;
    bool is_srgb; // as Assimp gives colours
} primitive_data;

static size_t triangle_count(const gltf_file *file, const cJSON *primitive)
{
    const cJSON *indices = json_at(primitive, "indices");
    const cJSON *points = json_at(json_at(primitive, "attributes"), "POSITION");
    if (!points) {
        return 0;
    }
    // One that names no accessor counts as a triangle, so that it is opened and refused.
    const gltf_item *accessor = gltf_find(file, TABLE_ACCESSORS, indices ? indices : points);
    const size_t count = accessor ? json_size(accessor->json, "count") : 3;
    const double mode = json_number(primitive, "mode", MODE_TRIANGLES);
    if (mode == MODE_TRIANGLES) {
        return count / 3;
    }
    return (mode == MODE_STRIP || mode == MODE_FAN) && count > 2 ? count - 2 : 0;
}

double gltf_mesh_triangles(const gltf_file *file, const gltf_item *item)
{
    double count = 0;
    for (const cJSON *primitive = json_first(item->json, "primitives"); primitive; primitive = primitive->next) {
        count += (double)triangle_count(file, primitive);
    }
    return count;
}

static uv_source uv_change_of(const cJSON *use)
{
    const cJSON *change = json_extension(use, "KHR_texture_transform");
    const double angle = json_number(change, "rotation", 0);
    uv_source made = {.scale = {1, 1}, .cosine = cosine_of(angle), .sine = sine_of(angle)};
    json_numbers(change, "offset", made.offset, 2);
    json_numbers(change, "scale", made.scale, 2);
    return made;
}

static bool open_primitive(gltf_file *file, const cJSON *primitive, const cJSON *material_json, primitive_data *data)
{
    const cJSON *attributes = json_at(primitive, "attributes");
    data->triangles = triangle_count(file, primitive);
    data->mode = json_at(primitive, "mode") ? json_size(primitive, "mode") : MODE_TRIANGLES;
    bool is_open = gltf_open_accessor(file, json_at(primitive, "indices"), 1, 3, &data->indices) &&
                   gltf_open_accessor(file, json_at(attributes, "POSITION"), 3, 1, &data->points) &&
                   gltf_open_accessor(file, json_at(attributes, "NORMAL"), 3, data->points.count, &data->normals) &&
                   gltf_open_accessor(file, json_at(attributes, "COLOR_0"), 3, data->points.count, &data->colours);
    for (int slot = 0; is_open && slot < UV_SETS; slot++) {
        const cJSON *use = gltf_uv_use(material_json, (texture_slot)slot);
        char key[UV_KEY_SIZE];
        gltf_uv_key(use, key);
        is_open =
            !use || gltf_open_accessor(file, json_at(attributes, key), 2, data->points.count, &data->uvs[slot].values);
    }
    return is_open;
}

// Of the part of one of a builder's lists that belongs to a mesh; absent if the list stops short of that.
#define UNPACKED(list, shape, components, type)                                                                        \
    ((list).count < (size_t)(shape)->first_vertex + (shape)->vertex_count                                              \
         ? (gltf_accessor){0}                                                                                          \
         : (gltf_accessor){(const char *)((list).at + (shape)->first_vertex), (shape)->vertex_count,                   \
                           sizeof *(list).at, components, type, 1 / number_full_scale(type)})

static void open_unpacked(const model_builder *unpacked, const mesh *shape, const cJSON *material_json,
                          primitive_data *data)
{
    data->triangles = shape->vertex_count > 0 ? shape->triangle_count : 0;
    data->mode = MODE_TRIANGLES;
    data->is_srgb = true;
    if (data->triangles == 0) {
        return;
    }
    const char *corners = (const char *)(unpacked->triangles.at + shape->first_triangle);
    data->indices = (gltf_accessor){corners, 3 * data->triangles, sizeof(uint32_t), 1, NUMBER_U32, 1};
    data->points = UNPACKED(unpacked->points, shape, 3, NUMBER_F64);
    data->normals = UNPACKED(unpacked->normals, shape, 3, NUMBER_F32);
    data->colours = UNPACKED(unpacked->colours, shape, 4, NUMBER_U8);
    for (int slot = 0; slot < UV_SETS; slot++) {
        if (gltf_uv_use(material_json, (texture_slot)slot)) {
            data->uvs[slot].values = UNPACKED(unpacked->uvs[slot], shape, 2, NUMBER_F32);
        }
    }
}

static bool add_vertex(const primitive_data *data, size_t index, model_builder *builder)
{
    vertex added = {.point = gltf_vector(&data->points, index)};
    rw_vec3 normal = {0, 0, 0};
    double colour[4];
    double uvs[UV_SETS][2];
    if (data->normals.data) {
        normal = gltf_vector(&data->normals, index);
        added.normal = &normal;
    }
    if (data->colours.data) {
        for (size_t i = 0; i < 3; i++) {
            const double value = gltf_number(&data->colours, index, i);
            colour[i] = data->is_srgb || isnan(value) ? value : srgb_from_linear(value);
        }
        colour[3] = data->colours.components == 4 ? gltf_number(&data->colours, index, 3) : 1;
        added.colour = colour;
    }
    for (int slot = 0; slot < UV_SETS; slot++) {
        const uv_source *source = &data->uvs[slot];
        if (source->values.data) {
            const double u = gltf_number(&source->values, index, 0) * source->scale[0];
            const double v = gltf_number(&source->values, index, 1) * source->scale[1];
            uvs[slot][0] = source->offset[0] + u * source->cosine + v * source->sine;
            uvs[slot][1] = source->offset[1] - u * source->sine + v * source->cosine;
            added.uv[slot] = uvs[slot];
        }
    }
    if (data->bent.targets.count + data->bent.bones.count > 0) {
        deform_vertex(&data->bent, index, &added.point, &normal);
    }
    return builder_add_vertex(builder, &added);
}

// Where a triangle's corners are in the primitive's run of indices.
static void find_corners(size_t mode, size_t face, size_t corners[3])
{
    const size_t first = mode == MODE_TRIANGLES ? 3 * face : face;
    const bool is_reversed = mode == MODE_STRIP && face % 2 == 1;
    corners[0] = mode == MODE_FAN ? 0 : first;
    corners[1] = is_reversed ? first + 2 : first + 1;
    corners[2] = is_reversed ? first + 1 : first + 2;
}

// Only vertices that are used are added, since many primitives may share one large accessor. `added` holds, for each
// of the accessor's, its number in the builder plus one.
static bool add_triangles(gltf_file *file, const primitive_data *data, uint32_t *added)
{
    model_builder *builder = file->builder;
    const size_t count = data->triangles;
    bool read = builder_reserve(builder, count / 2, count);
    for (size_t i = 0; read && i < count; i++) {
        size_t corners[3];
        find_corners(data->mode, i, corners);
        triangle face;
        for (int corner = 0; corner < 3; corner++) {
            const double index =
                data->indices.data ? gltf_number(&data->indices, corners[corner], 0) : (double)corners[corner];
            if (!within(index, 0, (double)data->points.count - 1)) {
                return gltf_damaged(file, "a vertex index is out of range");
            }
            uint32_t *number = &added[(uint32_t)index];
            if (*number == 0) {
                if (!add_vertex(data, (size_t)index, builder)) {
                    return false;
                }
                *number = (uint32_t)builder->points.count;
            }
            face.corner[corner] = *number - 1;
        }
        read = builder_add_triangle(builder, face) && (i % PROGRESS_INTERVAL != 0 || report_may_continue(file->out));
    }
    return read;
}

// `unpacked` is the decoded mesh of a Draco primitive, whose vertices no longer match those of its targets or joints.
static bool add_primitive(gltf_file *file, const cJSON *node, const cJSON *primitive, const mesh *unpacked)
{
    const gltf_item *surface = gltf_find(file, TABLE_MATERIALS, json_at(primitive, "material"));
    const uint32_t material_number = surface ? (uint32_t)(surface - file->tables[TABLE_MATERIALS].at) : NONE;
    const cJSON *material_json = surface ? surface->json : NULL;
    primitive_data data = {.uvs = {uv_change_of(gltf_uv_use(material_json, SLOT_BASE)),
                                   uv_change_of(gltf_uv_use(material_json, SLOT_EXTRA))}};
    if (unpacked) {
        open_unpacked(&file->unpacked, unpacked, material_json, &data);
    }
    bool read = (unpacked || (open_primitive(file, primitive, material_json, &data) &&
                              deformation_open(file, node, primitive, data.points.count, &data.bent))) &&
                within_model_limits((double)data.points.count, 0, file->out) &&
                builder_begin_mesh(file->builder, material_number, &(uint32_t){0});
    uint32_t *added = read ? calloc(data.points.count + 1, sizeof *added) : NULL;
    read = read && (added ? add_triangles(file, &data, added) : fail_memory(file->out));
    free(added);
    deformation_free(&data.bent);
    return read;
}

bool gltf_add_mesh(gltf_file *file, const cJSON *node, gltf_item *item, mesh_run *added)
{
    const bool is_nodes_own = json_at(node, "skin") || json_at(node, "weights");
    *added = (mesh_run){item->number, item->count};
    if (item->number != NONE && !is_nodes_own) {
        return true;
    }
    const model *draft = &file->builder->draft;
    added->first = (uint32_t)draft->meshes.count;
    size_t next = item->first_unpacked;
    for (const cJSON *primitive = json_first(item->json, "primitives"); primitive; primitive = primitive->next) {
        const mesh *unpacked = gltf_draco_of(file, primitive) ? &file->unpacked.draft.meshes.at[next++] : NULL;
        if (triangle_count(file, primitive) > 0 && !add_primitive(file, node, primitive, unpacked)) {
            return false;
        }
    }
    added->count = (uint32_t)draft->meshes.count - added->first;
    if (!is_nodes_own) {
        item->number = added->first;
        item->count = added->count;
    }
    return true;
}
