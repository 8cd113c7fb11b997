#include "gltf_mesh.h"
#include "gltf_materials.h"

#include <stdio.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct {
    gltf_accessor values;
    double offset[2], scale[2], cosine, sine;
} uv_source;

typedef struct {
    gltf_accessor indices, points, normals, colours;
    uv_source uvs[SLOT_COUNT];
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

static bool open_uvs(gltf_file *file, const cJSON *attributes, const cJSON *use, size_t count, uv_source *source)
{
    const cJSON *change = json_extension(use, "KHR_texture_transform");
    const double angle = json_number(change, "rotation", 0);
    *source = (uv_source){.scale = {1, 1}, .cosine = cos(angle), .sine = sin(angle)};
    json_numbers(change, "offset", source->offset, 2);
    json_numbers(change, "scale", source->scale, 2);
    char key[32];
    snprintf(key, sizeof key, "TEXCOORD_%zu", json_size(json_at(change, "texCoord") ? change : use, "texCoord"));
    return !use || gltf_open_accessor(file, json_at(attributes, key), 2, count, &source->values);
}

static bool open_primitive(gltf_file *file, const cJSON *primitive, const cJSON *material_json, primitive_data *data)
{
    const cJSON *attributes = json_at(primitive, "attributes");
    if (!gltf_open_accessor(file, json_at(primitive, "indices"), 1, 3, &data->indices) ||
        !gltf_open_accessor(file, json_at(attributes, "POSITION"), 3, 1, &data->points)) {
        return false;
    }
    const size_t count = data->points.count;
    return gltf_open_accessor(file, json_at(attributes, "NORMAL"), 3, count, &data->normals) &&
           gltf_open_accessor(file, json_at(attributes, "COLOR_0"), 3, count, &data->colours) &&
           open_uvs(file, attributes, gltf_texture_use(material_json, SLOT_BASE), count, &data->uvs[SLOT_BASE]) &&
           open_uvs(file, attributes, gltf_texture_use(material_json, SLOT_EXTRA), count, &data->uvs[SLOT_EXTRA]);
}

static bool add_vertex(const primitive_data *data, size_t index, model_builder *builder)
{
    vertex added = {.point = gltf_vector(&data->points, index)};
    rw_vec3 normal;
    double colour[4];
    double uvs[SLOT_COUNT][2];
    if (data->normals.data) {
        normal = gltf_vector(&data->normals, index);
        added.normal = &normal;
    }
    if (data->colours.data) {
        for (size_t i = 0; i < 3; i++) {
            colour[i] = srgb_from_linear(gltf_number(&data->colours, index, i));
        }
        colour[3] = data->colours.components == 4 ? gltf_number(&data->colours, index, 3) : 1;
        added.colour = colour;
    }
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const uv_source *source = &data->uvs[slot];
        if (source->values.data) {
            const double u = gltf_number(&source->values, index, 0) * source->scale[0];
            const double v = gltf_number(&source->values, index, 1) * source->scale[1];
            uvs[slot][0] = source->offset[0] + u * source->cosine + v * source->sine;
            uvs[slot][1] = source->offset[1] - u * source->sine + v * source->cosine;
            added.uv[slot] = uvs[slot];
        }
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
static bool add_triangles(gltf_file *file, const cJSON *primitive, const primitive_data *data, uint32_t *added)
{
    model_builder *builder = file->builder;
    const size_t count = triangle_count(file, primitive);
    const size_t mode = json_at(primitive, "mode") ? json_size(primitive, "mode") : MODE_TRIANGLES;
    bool read = builder_reserve(builder, count / 2, count);
    for (size_t i = 0; read && i < count; i++) {
        size_t corners[3];
        find_corners(mode, i, corners);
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

static bool add_primitive(gltf_file *file, const cJSON *primitive)
{
    const gltf_item *surface = gltf_find(file, TABLE_MATERIALS, json_at(primitive, "material"));
    const uint32_t material_number = surface ? (uint32_t)(surface - file->tables[TABLE_MATERIALS].at) : NONE;
    primitive_data data = {0};
    if (!open_primitive(file, primitive, surface ? surface->json : NULL, &data) ||
        !within_model_limits((double)data.points.count, 0, file->out) ||
        !builder_begin_mesh(file->builder, material_number, &(uint32_t){0})) {
        return false;
    }
    uint32_t *added = calloc(data.points.count + 1, sizeof *added);
    const bool read = added ? add_triangles(file, primitive, &data, added) : fail_memory(file->out);
    free(added);
    return read;
}

bool gltf_add_mesh(gltf_file *file, gltf_item *item)
{
    if (item->number != NONE) {
        return true;
    }
    const model *draft = &file->builder->draft;
    item->number = (uint32_t)draft->meshes.count;
    for (const cJSON *primitive = json_first(item->json, "primitives"); primitive; primitive = primitive->next) {
        if (triangle_count(file, primitive) > 0 && !add_primitive(file, primitive)) {
            return false;
        }
    }
    item->count = (uint32_t)draft->meshes.count - item->number;
    return true;
}
