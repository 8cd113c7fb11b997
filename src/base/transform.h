// Affine transforms, in double so that a model at survey coordinates keeps its millimetres.
#ifndef BASE_TRANSFORM_H
#define BASE_TRANSFORM_H

#include "vec.h"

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

// Followed by a scaling about zero.
static inline transform transform_scaled(const transform *t, double factor)
{
    return (transform){v3_scale(t->x, factor), v3_scale(t->y, factor), v3_scale(t->z, factor),
                       v3_scale(t->origin, factor)};
}

static inline bool transform_mirrors(const transform *t)
{
    return v3_dot(v3_cross(t->x, t->y), t->z) < 0;
}

// Of one that only turns and moves.
static inline transform transform_undone(const transform *t)
{
    transform back = {{t->x.x, t->y.x, t->z.x}, {t->x.y, t->y.y, t->z.y}, {t->x.z, t->y.z, t->z.z}, {0, 0, 0}};
    back.origin = v3_scale(transform_direction(&back, t->origin), -1);
    return back;
}

// Square axes with `z` as it is, and x as near to `x` as can be. Both may be of any length.
static inline transform transform_frame(rw_vec3 origin, rw_vec3 z, rw_vec3 x)
{
    static const double PARALLEL = 1e-18; // the square of a sine
    z = v3_square(z) > 0 ? v3_unit(z) : IDENTITY.z;
    rw_vec3 y = v3_cross(z, v3_unit(x));
    if (v3_square(y) < PARALLEL) {
        y = v3_cross(z, fabs(z.x) < 0.9 ? IDENTITY.x : IDENTITY.y);
    }
    y = v3_unit(y);
    return (transform){v3_cross(y, z), y, z, origin};
}

// Turns about a line through `point`, anticlockwise as seen from the tip of `axis`, which has unit length.
static inline transform transform_about(rw_vec3 point, rw_vec3 axis, double radians)
{
    const transform frame = transform_frame(point, axis, IDENTITY.x);
    const transform turn = {
        {cosine_of(radians), sine_of(radians), 0}, {-sine_of(radians), cosine_of(radians), 0}, {0, 0, 1}, {0, 0, 0}};
    return transform_within(&frame, transform_within(&turn, transform_undone(&frame)));
}

// For normals, whose length and sign do not matter.
static inline transform transform_for_normals(const transform *t)
{
    return (transform){v3_cross(t->y, t->z), v3_cross(t->z, t->x), v3_cross(t->x, t->y), {0, 0, 0}};
}

// Of any transform. It is not finite for one that flattens.
static inline transform transform_inverse(const transform *t)
{
    const transform rows = transform_for_normals(t);
    const double scale = 1 / v3_dot(rows.x, t->x);
    return transform_undone(
        &(transform){v3_scale(rows.x, scale), v3_scale(rows.y, scale), v3_scale(rows.z, scale), t->origin});
}

static inline rw_vec3 v3_abs(rw_vec3 a)
{
    return v3(fabs(a.x), fabs(a.y), fabs(a.z));
}

// Of the box round a moved box, from that box's own.
static inline rw_vec3 transform_half_size(const transform *t, rw_vec3 half)
{
    return transform_direction(&(transform){v3_abs(t->x), v3_abs(t->y), v3_abs(t->z), {0, 0, 0}}, half);
}

// The box round a moved box.
static inline rw_box transform_box(const transform *t, rw_box box)
{
    const rw_vec3 centre = transform_point(t, v3_between(box.min, box.max, 0.5));
    const rw_vec3 half = transform_half_size(t, v3_scale(v3_sub(box.max, box.min), 0.5));
    return (rw_box){v3_sub(centre, half), v3_add(centre, half)};
}

// The least turn that takes `up`, of unit length, to +Y; for -Y, a half turn about X. It is exact for each axis.
static inline transform transform_upright(rw_vec3 up)
{
    const double flat = up.x * up.x + up.z * up.z;
    if (flat == 0) {
        return (transform){IDENTITY.x, {0, up.y, 0}, {0, 0, up.y}, {0, 0, 0}};
    }
    const double k = (1 - up.y) / flat;
    return (transform){{1 - k * up.x * up.x, up.x, -k * up.x * up.z},
                       {-up.x, up.y, -up.z},
                       {-k * up.x * up.z, up.z, 1 - k * up.z * up.z},
                       {0, 0, 0}};
}

#endif
