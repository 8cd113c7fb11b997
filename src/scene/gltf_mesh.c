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
    const transform *place;
    transform normal_place;
} primitive_data;

size_t gltf_triangle_count(const gltf_file *file, const cJSON *primitive)
{
    const cJSON *indices = json_at(primitive, "indices");
    const cJSON *points = json_at(json_at(primitive, "attributes"), "POSITION");
    const gltf_item *accessor = points ? gltf_find(file, TABLE_ACCESSORS, indices ? indices : points) : NULL;
    // One that names no accessor counts as a triangle, so that it is opened and refused.
    const size_t count = accessor ? json_size(accessor->json, "count") : points ? 3 : 0;
    const double mode = json_number(primitive, "mode", MODE_TRIANGLES);
    return mode == MODE_TRIANGLES ? count / 3 : (mode == MODE_STRIP || mode == MODE_FAN) && count > 2 ? count - 2 : 0;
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

static bool add_vertex(const primitive_data *data, size_t index, scene *model, report *out)
{
    vertex added = {.point = transform_point(data->place, gltf_vector(&data->points, index))};
    rw_vec3 normal;
    double colour[4];
    double uvs[SLOT_COUNT][2];
    if (data->normals.data) {
        normal = transform_direction(&data->normal_place, gltf_vector(&data->normals, index));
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
    return scene_add_vertex(model, &added, out);
}

// Only vertices that are used are added, since many primitives may share one large accessor. `added` holds, for each
// of the accessor's, its number in the scene plus one.
static bool add_triangles(gltf_file *file, const cJSON *primitive, const primitive_data *data, uint32_t *added,
                          scene *model)
{
    const size_t count = gltf_triangle_count(file, primitive);
    const size_t mode = json_at(primitive, "mode") ? json_size(primitive, "mode") : MODE_TRIANGLES;
    const bool mirrored = transform_mirrors(data->place);
    for (size_t i = 0; i < count; i++) {
        const size_t first = mode == MODE_TRIANGLES ? 3 * i : i;
        const size_t flip = mirrored != (mode == MODE_STRIP && i % 2);
        const size_t places[3] = {mode == MODE_FAN ? 0 : first, first + 1 + flip, first + 2 - flip};
        triangle face;
        for (int corner = 0; corner < 3; corner++) {
            const double index =
                data->indices.data ? gltf_number(&data->indices, places[corner], 0) : (double)places[corner];
            if (!within(index, 0, (double)data->points.count - 1)) {
                return gltf_damaged(file, "a vertex index is out of range");
            }
            uint32_t *number = &added[(uint32_t)index];
            if (*number == 0) {
                if (!add_vertex(data, (size_t)index, model, file->out)) {
                    return false;
                }
                *number = (uint32_t)model->points.count;
            }
            face.corner[corner] = *number - 1;
        }
        if (!scene_add_triangle(model, face, file->out)) {
            return false;
        }
    }
    return true;
}

bool gltf_add_primitive(gltf_file *file, const cJSON *primitive, const transform *place, uint32_t node_name,
                        scene *model)
{
    if (gltf_triangle_count(file, primitive) == 0) {
        return true;
    }
    const gltf_item *surface = gltf_find(file, TABLE_MATERIALS, json_at(primitive, "material"));
    const uint32_t material_number = surface ? (uint32_t)(surface - file->tables[TABLE_MATERIALS].at) : NONE;
    primitive_data data = {.place = place, .normal_place = transform_for_normals(place)};
    if (!open_primitive(file, primitive, surface ? surface->json : NULL, &data) ||
        !scene_within_limits((double)data.points.count, 0, file->out) ||
        !scene_begin_part(model, material_number, node_name, file->out)) {
        return false;
    }
    uint32_t *added = calloc(data.points.count + 1, sizeof *added);
    const bool read = added ? add_triangles(file, primitive, &data, added, model) : fail_memory(file->out);
    free(added);
    return read;
}
