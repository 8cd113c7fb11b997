// Affine transforms, in double so that a model at survey coordinates keeps its millimetres.
#ifndef BASE_TRANSFORM_H
#define BASE_TRANSFORM_H

#include "vec.h"

typedef enum { UP_UNKNOWN, UP_X, UP_Y, UP_Z, UP_MINUS_X, UP_MINUS_Y, UP_MINUS_Z } up_axis;

// Where the three axes and the origin go.
typedef struct {
    rw_vec3 x, y, z, origin;
} transform;

static const transform IDENTITY = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static inline rw_vec3 transform_direction(const transform *t, rw_vec3 v)
{
    return v3_along(v3_along(v3_scale(t->x, v.x), t->y, v.y), t->z, v.z);
}

static inline rw_vec3 transform_point(const transform *t, rw_vec3 v)
{
    return v3_add(transform_direction(t, v), t->origin);
}

static inline transform transform_within(const transform *outer, transform inner)
{
    return (transform){transform_direction(outer, inner.x), transform_direction(outer, inner.y),
                       transform_direction(outer, inner.z), transform_point(outer, inner.origin)};
}

static inline bool transform_mirrors(const transform *t)
{
    return v3_dot(v3_cross(t->x, t->y), t->z) < 0;
}

// For normals, whose length and sign do not matter.
static inline transform transform_for_normals(const transform *t)
{
    return (transform){v3_cross(t->y, t->z), v3_cross(t->z, t->x), v3_cross(t->x, t->y), {0, 0, 0}};
}

static inline const char *up_axis_name(up_axis up)
{
    static const char *const NAMES[] = {"", "x", "y", "z", "-x", "-y", "-z"};
    return NAMES[up];
}

// The turn that takes `up` to +Y.
static inline transform transform_upright(up_axis up)
{
    switch (up) {
    case UP_X:
        return (transform){{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, 0}};
    case UP_MINUS_X:
        return (transform){{0, -1, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}};
    case UP_Z:
        return (transform){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}};
    case UP_MINUS_Z:
        return (transform){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}};
    case UP_MINUS_Y:
        return (transform){{1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 0}};
    default:
        return IDENTITY;
    }
}

#endif
