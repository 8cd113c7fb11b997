#include "geometry.h"

void geometry_free(geometry *shapes)
{
    free(shapes->positions);
    free(shapes->normals);
    free(shapes->colours);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        free(shapes->uvs[slot]);
    }
    free(shapes->triangles);
    *shapes = (geometry){0};
}

static int8_t packed_axis(double value)
{
    return (int8_t)(clamped(value, -1, 1) * 127.49);
}

packed_normal pack_normal(rw_vec3 normal)
{
    const rw_vec3 n = v3_within(normal, 1e100) ? v3_unit(normal) : v3(0, 0, 0);
    return (packed_normal){{packed_axis(n.x), packed_axis(n.y), packed_axis(n.z), 0}};
}

// An attribute that is null stays null. One that cannot grow stays as it was.
static void *grown(void *attribute, size_t count, size_t item_size, bool *has_memory)
{
    void *larger = attribute ? realloc(attribute, count * item_size) : NULL;
    *has_memory &= larger || !attribute;
    return larger ? larger : attribute;
}

static bool reserve_vertices(geometry *shapes, size_t count)
{
    bool has_memory = true;
    shapes->positions = grown(shapes->positions, count, sizeof *shapes->positions, &has_memory);
    shapes->normals = grown(shapes->normals, count, sizeof *shapes->normals, &has_memory);
    shapes->colours = grown(shapes->colours, count, sizeof *shapes->colours, &has_memory);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        shapes->uvs[slot] = grown(shapes->uvs[slot], count, sizeof **shapes->uvs, &has_memory);
    }
    return has_memory;
}

// Writes an instance's vertices from `first` on, which may be where its mesh's own are.
static void place_vertices(geometry *shapes, const model *source, const instance *copy, size_t first)
{
    const mesh *shape = &source->meshes.at[copy->mesh];
    const transform *to_file = &source->transforms.at[copy->transform];
    const transform upright = transform_upright(source->placement.up);
    const transform for_normals = transform_within(&upright, transform_for_normals(to_file));
    for (size_t from = shape->first_vertex, to = first; to < first + shape->vertex_count; from++, to++) {
        const rw_vec3 point = transform_point(to_file, v3_of(shapes->positions[from].xyz));
        shapes->positions[to] = position_of(within_world(place_point(&source->placement, &upright, point)));
        if (shapes->normals) {
            const int8_t *n = shapes->normals[from].xyzw;
            shapes->normals[to] = pack_normal(transform_direction(&for_normals, v3(n[0], n[1], n[2])));
        }
        if (shapes->colours) {
            shapes->colours[to] = shapes->colours[from];
        }
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            if (shapes->uvs[slot]) {
                shapes->uvs[slot][to] = shapes->uvs[slot][from];
            }
        }
    }
}

// `uses_left` counts down each mesh's instances, since the last can overwrite the vertices that the others copy.
static void merge_instances(geometry *shapes, const model *source, uint32_t *uses_left, triangle *merged)
{
    for (const instance *copy = source->instances.at; copy < list_end(&source->instances); copy++) {
        const mesh *shape = &source->meshes.at[copy->mesh];
        uint32_t shift = 0;
        bool mirrors = false;
        if (copy->transform != NONE) {
            if (--uses_left[copy->mesh] > 0) {
                shift = (uint32_t)shapes->vertex_count - shape->first_vertex;
                shapes->vertex_count += shape->vertex_count;
            }
            place_vertices(shapes, source, copy, shape->first_vertex + shift);
            mirrors = transform_mirrors(&source->transforms.at[copy->transform]);
        }
        for (size_t i = 0; i < shape->triangle_count; i++) {
            const uint32_t *corner = shapes->triangles[shape->first_triangle + i].corner;
            const triangle face = {{corner[0] + shift, corner[1] + shift, corner[2] + shift}};
            *merged++ = mirrors ? triangle_flipped(face) : face;
        }
    }
}

// As it is when nothing is shared or left out, which is so in the largest files.
static bool is_merged(const geometry *shapes, const model *source)
{
    size_t next = 0;
    for (const instance *copy = source->instances.at; copy < list_end(&source->instances); copy++) {
        const mesh *shape = &source->meshes.at[copy->mesh];
        if (copy->transform != NONE || shape->first_triangle != next) {
            return false;
        }
        next += shape->triangle_count;
    }
    return next == shapes->triangle_count;
}

bool geometry_merge(geometry *shapes, const model *source)
{
    if (is_merged(shapes, source)) {
        return true;
    }
    uint32_t *uses = calloc(source->meshes.count, sizeof *uses);
    size_t vertex_count = shapes->vertex_count;
    size_t triangle_count = 0;
    for (size_t i = 0; uses && i < source->instances.count; i++) {
        const uint32_t number = source->instances.at[i].mesh;
        triangle_count += source->meshes.at[number].triangle_count;
        if (uses[number]++ > 0) {
            vertex_count += source->meshes.at[number].vertex_count;
        }
    }
    triangle *merged = malloc((triangle_count + 1) * sizeof *merged);
    if (!uses || !merged || !reserve_vertices(shapes, vertex_count)) {
        free(uses);
        free(merged);
        return false;
    }
    merge_instances(shapes, source, uses, merged);
    free(uses);
    free(shapes->triangles);
    shapes->triangles = merged;
    shapes->triangle_count = triangle_count;
    return true;
}
