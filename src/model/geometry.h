// The bulk of a model: vertices and triangles, in arrays that a graphics card and the collision library take as they
// are.
//
// As a builder yields it, it holds each mesh once. Merged, it holds the faces of each instance in turn, where they
// stand, and then once each the meshes that are used too often for that.
#ifndef MODEL_GEOMETRY_H
#define MODEL_GEOMETRY_H

#include "base/pixels.h"
#include "model.h"

typedef struct {
    float xyz[3];
} position;

typedef struct {
    int8_t xyzw[4]; // all zero where the file has none
} packed_normal;

typedef struct {
    float uv[2]; // v = 0 is the top of the image
} texture_point;

typedef struct {
    uint32_t corner[3];
} triangle;

// Where an instance's triangles are in a merged geometry.
typedef struct {
    uint32_t first;
    bool is_shared; // they are in their mesh's own coordinates, and a pose places them
} face_run;

// Zeroed, it is empty. Each attribute is null, or as long as `positions`.
typedef struct {
    size_t vertex_count, triangle_count;
    position *positions;
    packed_normal *normals;
    packed_colour *colours;
    texture_point *uvs[UV_SETS];
    triangle *triangles;
    face_run *runs; // by instance, once it is merged
} geometry;

void geometry_free(geometry *shapes);
// All but the positions and triangles.
void geometry_free_attributes(geometry *shapes);

// Puts a copy of a mesh where each of its instances stands, as far as a budget goes. Doors are always copied, as
// they are cut up later: `doors` is by element, NONE for all others, and may be null. False when out of memory.
bool geometry_merge(geometry *shapes, const model *source, const uint32_t *doors);

static inline position position_of(rw_vec3 point)
{
    return (position){{(float)point.x, (float)point.y, (float)point.z}};
}

static inline bool positions_are_equal(position a, position b)
{
    return a.xyz[0] == b.xyz[0] && a.xyz[1] == b.xyz[1] && a.xyz[2] == b.xyz[2];
}

// The same for equal positions, since adding zero turns -0 into 0.
static inline uint64_t position_hash(position at)
{
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        const float value = at.xyz[i] + 0.0f;
        hash = (hash ^ hash >> 29 ^ u32_at((const char *)&value)) * 0x9E3779B97F4A7C15u;
    }
    return hash ^ hash >> 32;
}

// All that is seen is in the collision library's range. An annotation far from it need not be.
static inline rw_vec3 within_world(rw_vec3 point)
{
    const rw_vec3 most = {RW_MAX_COORDINATE, RW_MAX_COORDINATE, RW_MAX_COORDINATE};
    return v3_min(v3_max(point, v3_scale(most, -1)), most);
}

// Of any length.
packed_normal pack_normal(rw_vec3 normal);

// Turns it over, as an instance that mirrors must to keep the front outside.
static inline triangle triangle_flipped(triangle face)
{
    return (triangle){{face.corner[0], face.corner[2], face.corner[1]}};
}

// From the coordinates of a mesh that has a transform to positions.
static inline transform instance_place(const model *source, const instance *copy)
{
    return transform_within(&source->placement.from_file, source->transforms.at[copy->transform]);
}

static inline uint32_t instance_faces(const model *source, size_t number)
{
    return source->meshes.at[source->instances.at[number].mesh].triangle_count;
}

// The positions of one of an instance's triangles in a merged geometry, at rest.
void instance_corners(const model *source, const geometry *merged, size_t number, size_t face, rw_vec3 corners[3]);
// The box round them all. For a shared one it may be loose.
rw_box instance_bounds(const model *source, const geometry *merged, size_t number);

#endif
