// Arithmetic on rw_vec3. Positions are doubles because a float is 0.5 mm coarse at 5 km, and cglm has floats only.
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include "angles.h"

#include <roomwalk/base.h>

// Unlike fmin and fmax, these are one instruction.
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

// False for NaN.
static inline bool within(double value, double low, double high)
{
    return value >= low && value <= high;
}

static inline rw_vec3 v3(double x, double y, double z)
{
    return (rw_vec3){x, y, z};
}

static inline rw_vec3 v3_of(const float *xyz)
{
    return v3((double)xyz[0], (double)xyz[1], (double)xyz[2]);
}

static inline rw_vec3 v3_add(rw_vec3 a, rw_vec3 b)
{
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline rw_vec3 v3_sub(rw_vec3 a, rw_vec3 b)
{
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline rw_vec3 v3_scale(rw_vec3 a, double factor)
{
    return v3(a.x * factor, a.y * factor, a.z * factor);
}

static inline rw_vec3 v3_along(rw_vec3 from, rw_vec3 direction, double factor)
{
    return v3_add(from, v3_scale(direction, factor));
}

static inline rw_vec3 v3_between(rw_vec3 from, rw_vec3 to, double share)
{
    return v3_along(from, v3_sub(to, from), share);
}

static inline rw_vec3 v3_raised(rw_vec3 a, double height)
{
    return v3(a.x, a.y + height, a.z);
}

static inline rw_vec3 v3_horizontal(rw_vec3 a)
{
    return v3(a.x, 0, a.z);
}

static inline double v3_dot(rw_vec3 a, rw_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rw_vec3 v3_cross(rw_vec3 a, rw_vec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double v3_square(rw_vec3 a)
{
    return v3_dot(a, a);
}

static inline double v3_length(rw_vec3 a)
{
    return sqrt(v3_square(a));
}

static inline double v3_distance(rw_vec3 a, rw_vec3 b)
{
    return v3_length(v3_sub(a, b));
}

// Zero stays zero.
static inline rw_vec3 v3_unit(rw_vec3 a)
{
    const double length = v3_length(a);
    return length > 0 ? v3_scale(a, 1 / length) : a;
}

static inline rw_vec3 v3_min(rw_vec3 a, rw_vec3 b)
{
    return v3(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
}

static inline rw_vec3 v3_max(rw_vec3 a, rw_vec3 b)
{
    return v3(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
}

static inline double v3_largest(rw_vec3 a)
{
    return greater(a.x, greater(a.y, a.z));
}

// False for NaN.
static inline bool v3_within(rw_vec3 a, double limit)
{
    return fabs(a.x) <= limit && fabs(a.y) <= limit && fabs(a.z) <= limit;
}

// How far from `a` to `b` the segment's nearest point to `point` is: from 0 to 1.
static inline double segment_share(rw_vec3 a, rw_vec3 b, rw_vec3 point)
{
    const rw_vec3 edge = v3_sub(b, a);
    return clamped(v3_dot(v3_sub(point, a), edge) / v3_square(edge), 0, 1);
}

// Twice as long as the triangle's area.
static inline rw_vec3 area_normal(const rw_vec3 corners[3])
{
    return v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
}

// From a sequence that spreads evenly.
static inline rw_vec3 point_in_triangle(const rw_vec3 corners[3], int number)
{
    const double u = fmod(number * 0.7548776662 + 0.3, 1);
    const double v = fmod(number * 0.5698402910 + 0.3, 1);
    return v3_along(v3_along(corners[0], v3_sub(corners[1], corners[0]), u + v > 1 ? 1 - u : u),
                    v3_sub(corners[2], corners[0]), u + v > 1 ? 1 - v : v);
}

// The union of this with any box is that box.
static const rw_box NO_BOX = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};

static inline bool box_is_empty(rw_box box)
{
    return box.min.x > box.max.x;
}

static inline rw_box box_with(rw_box box, rw_vec3 point)
{
    return (rw_box){v3_min(box.min, point), v3_max(box.max, point)};
}

static inline rw_box box_grown(rw_box box, double margin)
{
    return (rw_box){v3_sub(box.min, v3(margin, margin, margin)), v3_add(box.max, v3(margin, margin, margin))};
}

// Empty unless they touch.
static inline rw_box box_intersection(rw_box a, rw_box b)
{
    return (rw_box){v3_max(a.min, b.min), v3_min(a.max, b.max)};
}

static inline bool boxes_touch(rw_box a, rw_box b)
{
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y && a.min.z <= b.max.z &&
           a.max.z >= b.min.z;
}

static inline bool box_holds(rw_box outer, rw_box inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

static inline rw_box box_round(const rw_vec3 corners[3])
{
    return (rw_box){v3_min(corners[0], v3_min(corners[1], corners[2])),
                    v3_max(corners[0], v3_max(corners[1], corners[2]))};
}

static inline rw_box box_union(rw_box a, rw_box b)
{
    return (rw_box){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

#endif
