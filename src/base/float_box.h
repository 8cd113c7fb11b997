// The boxes of a mesh's faces, four floats at a time.
#ifndef BASE_FLOAT_BOX_H
#define BASE_FLOAT_BOX_H

#include <roomwalk/world.h>

// The first three of each are x, y and z.
typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));

typedef struct {
    float4 min, max;
} float_box;

static const float_box EMPTY_BOX = {{1e30f, 1e30f, 1e30f, 0}, {-1e30f, -1e30f, -1e30f, 0}};

static inline float4 mesh_corner(const rw_mesh *faces, uint32_t face, size_t corner)
{
    const float *xyz = faces->vertices + 3 * (size_t)faces->indices[3 * (size_t)face + corner];
    return (float4){xyz[0], xyz[1], xyz[2], 0};
}

static inline float_box float_box_union(float_box a, float_box b)
{
    const int4 lower = a.min < b.min;
    const int4 higher = a.max > b.max;
    return (float_box){(float4)((lower & (int4)a.min) | (~lower & (int4)b.min)),
                       (float4)((higher & (int4)a.max) | (~higher & (int4)b.max))};
}

static inline float_box float_box_with(float_box box, float4 point)
{
    return float_box_union(box, (float_box){point, point});
}

// Half its surface, in proportion to which a search meets it.
static inline float half_area(float_box box)
{
    const float4 size = box.max - box.min;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

static inline float_box mesh_face_box(const rw_mesh *faces, uint32_t face)
{
    const float4 first = mesh_corner(faces, face, 0);
    const float_box box = float_box_with((float_box){first, first}, mesh_corner(faces, face, 1));
    return float_box_with(box, mesh_corner(faces, face, 2));
}

#endif
