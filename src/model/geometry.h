// The bulk of a model: vertices and triangles, in arrays that a graphics card and the collision library take as they
// are.
//
// As a builder yields it, it holds each mesh once. Merged, it holds the faces of each instance in turn, where they
// stand.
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

// Zeroed, it is empty. Each attribute is null, or as long as `positions`.
typedef struct {
    size_t vertex_count, triangle_count;
    position *positions;
    packed_normal *normals;
    packed_colour *colours;
    texture_point *uvs[SLOT_COUNT];
    triangle *triangles;
} geometry;

void geometry_free(geometry *shapes);

// Puts a copy of a shared mesh where each of its instances stands. False when out of memory.
bool geometry_merge(geometry *shapes, const model *source);

static inline position position_of(rw_vec3 point)
{
    return (position){{(float)point.x, (float)point.y, (float)point.z}};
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

static inline void geometry_corners(const geometry *shapes, size_t face, rw_vec3 corners[3])
{
    for (int i = 0; i < 3; i++) {
        corners[i] = v3_of(shapes->positions[shapes->triangles[face].corner[i]].xyz);
    }
}

#endif
