#include "geometry.h"
#include "base/float_box.h"

// Copies are quicker to draw and to walk among than instances, so this many triangles are spent on them. A mesh
// with fewer triangles than the second takes more memory as an instance than as a copy.
enum { COPIED_TRIANGLES = 250000, SMALLEST_SHARED = 8 };

void geometry_free_attributes(geometry *shapes)
{
    free(shapes->normals);
    free(shapes->colours);
    shapes->normals = NULL;
    shapes->colours = NULL;
    for (int slot = 0; slot < UV_SETS; slot++) {
        free(shapes->uvs[slot]);
        shapes->uvs[slot] = NULL;
    }
}

void geometry_free(geometry *shapes)
{
    geometry_free_attributes(shapes);
    free(shapes->positions);
    free(shapes->triangles);
    free(shapes->runs);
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
    for (int slot = 0; slot < UV_SETS; slot++) {
        shapes->uvs[slot] = grown(shapes->uvs[slot], count, sizeof **shapes->uvs, &has_memory);
    }
    return has_memory;
}

// Writes an instance's vertices from `first` on, which may be where its mesh's own are.
static void place_vertices(geometry *shapes, const model *source, const instance *copy, size_t first)
{
    const mesh *shape = &source->meshes.at[copy->mesh];
    const transform *to_file = &source->transforms.at[copy->transform];
    const transform for_normals = transform_within(&source->placement.from_file, transform_for_normals(to_file));
    for (size_t from = shape->first_vertex, to = first; to < first + shape->vertex_count; from++, to++) {
        const rw_vec3 point = transform_point(to_file, v3_of(shapes->positions[from].xyz));
        shapes->positions[to] = position_of(within_world(place_point(&source->placement, point)));
        if (shapes->normals) {
            const int8_t *n = shapes->normals[from].xyzw;
            shapes->normals[to] = pack_normal(transform_direction(&for_normals, v3(n[0], n[1], n[2])));
        }
        if (shapes->colours) {
            shapes->colours[to] = shapes->colours[from];
        }
        for (int slot = 0; slot < UV_SETS; slot++) {
            if (shapes->uvs[slot]) {
                shapes->uvs[slot][to] = shapes->uvs[slot][from];
            }
        }
    }
}

typedef struct {
    uint32_t instances; // counts down, since the last can overwrite the vertices that the others copy
    uint32_t shared_at; // NONE unless an instance shares it
} mesh_use;

static void copy_faces(const geometry *shapes, const mesh *shape, uint32_t shift, bool mirrors, triangle *to)
{
    for (size_t i = 0; i < shape->triangle_count; i++) {
        const uint32_t *corner = shapes->triangles[shape->first_triangle + i].corner;
        const triangle face = {{corner[0] + shift, corner[1] + shift, corner[2] + shift}};
        to[i] = mirrors ? triangle_flipped(face) : face;
    }
}

static void merge_instances(geometry *shapes, const model *source, mesh_use *uses, triangle *merged)
{
    for (size_t i = 0; i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        const mesh *shape = &source->meshes.at[copy->mesh];
        const bool is_copied = copy->transform != NONE && !shapes->runs[i].is_shared;
        uint32_t shift = 0;
        if (is_copied && --uses[copy->mesh].instances > 0) {
            shift = (uint32_t)shapes->vertex_count - shape->first_vertex;
            shapes->vertex_count += shape->vertex_count;
        }
        if (is_copied) {
            place_vertices(shapes, source, copy, shape->first_vertex + shift);
        }
        if (!shapes->runs[i].is_shared) {
            copy_faces(shapes, shape, shift, is_copied && transform_mirrors(&source->transforms.at[copy->transform]),
                       merged + shapes->runs[i].first);
        }
    }
    for (size_t i = 0; i < source->meshes.count; i++) {
        if (uses[i].shared_at != NONE) {
            copy_faces(shapes, &source->meshes.at[i], 0, false, merged + uses[i].shared_at);
        }
    }
}

// The smallest meshes are copied first. Returns the number of triangles from which a mesh is shared.
static double sharing_threshold(const model *source, const mesh_use *uses)
{
    enum { DOUBLINGS = 32 };
    double copied[DOUBLINGS] = {0};
    for (size_t i = 0; i < source->meshes.count; i++) {
        const double count = source->meshes.at[i].triangle_count;
        if (uses[i].instances > 1) {
            copied[ilogb(count)] += count * (uses[i].instances - 1);
        }
    }
    int doublings = 0;
    for (double total = 0; doublings < DOUBLINGS && total + copied[doublings] <= COPIED_TRIANGLES; doublings++) {
        total += copied[doublings];
    }
    return greater(ldexp(1, doublings), SMALLEST_SHARED);
}

// A part of the collision world has no shear, and its own vertices must be within the world's range.
static bool can_be_posed(const model *source, const instance *copy)
{
    const transform place = instance_place(source, copy);
    const rw_vec3 x = v3_unit(place.x);
    const rw_vec3 y = v3_unit(place.y);
    const rw_vec3 z = v3_unit(place.z);
    const rw_box own = source->meshes.at[copy->mesh].bounds;
    const double stretch = greater(v3_length(place.x), greater(v3_length(place.y), v3_length(place.z)));
    return copy->joint == NONE && v3_within(v3(v3_dot(x, y), v3_dot(y, z), v3_dot(z, x)), 1e-5) &&
           fabs(v3_dot(v3_cross(x, y), z)) > 0.5 && stretch < RW_MAX_COORDINATE &&
           v3_within(place.origin, RW_MAX_COORDINATE) && v3_within(own.min, RW_MAX_COORDINATE) &&
           v3_within(own.max, RW_MAX_COORDINATE) &&
           v3_within(v3_sub(source->bounds.max, source->bounds.min), RW_MAX_COORDINATE / 2);
}

// Sets the runs, and returns how many triangles they have. Adds the vertices that copies need to `vertex_count`.
static size_t lay_out_runs(geometry *shapes, const model *source, const uint32_t *doors, mesh_use *uses,
                           size_t *vertex_count)
{
    for (size_t i = 0; i < source->meshes.count; i++) {
        uses[i] = (mesh_use){0, NONE};
    }
    for (size_t i = 0; i < source->instances.count; i++) {
        uses[source->instances.at[i].mesh].instances++;
    }
    const double threshold = sharing_threshold(source, uses);
    size_t count = 0;
    for (size_t i = 0; i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];
        const mesh *shape = &source->meshes.at[copy->mesh];
        const bool is_of_door = doors && doors[copy->element] != NONE;
        const bool is_repeated = uses[copy->mesh].instances > 1;
        shapes->runs[i] = (face_run){(uint32_t)count, is_repeated && shape->triangle_count >= threshold &&
                                                          !is_of_door && can_be_posed(source, copy)};
        if (!shapes->runs[i].is_shared) {
            count += shape->triangle_count;
            *vertex_count += is_repeated ? shape->vertex_count : 0;
        }
    }
    for (size_t i = 0; i < source->instances.count; i++) {
        mesh_use *use = &uses[source->instances.at[i].mesh];
        if (shapes->runs[i].is_shared && use->shared_at == NONE) {
            use->shared_at = (uint32_t)count;
            count += instance_faces(source, i);
        }
        shapes->runs[i].first = shapes->runs[i].is_shared ? use->shared_at : shapes->runs[i].first;
    }
    return count;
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

bool geometry_merge(geometry *shapes, const model *source, const uint32_t *doors)
{
    mesh_use *uses = calloc(source->meshes.count + 1, sizeof *uses);
    shapes->runs = calloc(source->instances.count + 1, sizeof *shapes->runs);
    size_t vertex_count = shapes->vertex_count;
    bool has_memory = uses && shapes->runs;
    const size_t triangle_count = has_memory ? lay_out_runs(shapes, source, doors, uses, &vertex_count) : 0;
    if (has_memory && !is_merged(shapes, source)) {
        triangle *merged = malloc((triangle_count + 1) * sizeof *merged);
        has_memory = merged && reserve_vertices(shapes, vertex_count);
        if (has_memory) {
            merge_instances(shapes, source, uses, merged);
        }
        free(shapes->triangles);
        shapes->triangles = merged;
        shapes->triangle_count = triangle_count;
    }
    free(uses);
    return has_memory;
}

void instance_corners(const model *source, const geometry *merged, size_t number, size_t face, rw_vec3 corners[3])
{
    const face_run run = merged->runs[number];
    for (int i = 0; i < 3; i++) {
        corners[i] = v3_of(merged->positions[merged->triangles[run.first + face].corner[i]].xyz);
    }
    if (run.is_shared) {
        const transform place = instance_place(source, &source->instances.at[number]);
        const rw_vec3 own[3] = {corners[0], corners[1], corners[2]};
        for (int i = 0; i < 3; i++) {
            corners[transform_mirrors(&place) ? 2 - i : i] = transform_point(&place, own[i]);
        }
    }
}

rw_box instance_bounds(const model *source, const geometry *merged, size_t number)
{
    const instance *copy = &source->instances.at[number];
    if (merged->runs[number].is_shared) {
        const transform place = instance_place(source, copy);
        return transform_box(&place, source->meshes.at[copy->mesh].bounds);
    }
    const rw_mesh faces = {.vertices = merged->positions->xyz,
                           .indices = merged->triangles[merged->runs[number].first].corner};
    float_box box = EMPTY_BOX;
    for (uint32_t face = 0; face < instance_faces(source, number); face++) {
        box = float_box_union(box, mesh_face_box(&faces, face));
    }
    return (rw_box){v3_of((float[]){box.min[0], box.min[1], box.min[2]}),
                    v3_of((float[]){box.max[0], box.max[1], box.max[2]})};
}
