// Poses: a scale, a rotation and a position. Nothing here calls libm but for a root, so the bits are the same anywhere.
#ifndef BASE_POSE_H
#define BASE_POSE_H

#include "transform.h"

#include <roomwalk/parts.h>

static inline double quaternion_dot(rw_quaternion a, rw_quaternion b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline rw_quaternion quaternion_mix(rw_quaternion a, double of_a, rw_quaternion b, double of_b)
{
    return (rw_quaternion){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                           a.w * of_a + b.w * of_b};
}

static inline rw_quaternion quaternion_unit(rw_quaternion q)
{
    return quaternion_mix(q, 1 / sqrt(quaternion_dot(q, q)), q, 0);
}

// The rotation need not have unit length.
static inline transform transform_of_pose(const rw_pose *at)
{
    const rw_quaternion q = at->rotation;
    const double s = 2 / quaternion_dot(q, q);
    const rw_vec3 x = {1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y + q.z * q.w), s * (q.x * q.z - q.y * q.w)};
    const rw_vec3 y = {s * (q.x * q.y - q.z * q.w), 1 - s * (q.x * q.x + q.z * q.z), s * (q.y * q.z + q.x * q.w)};
    const rw_vec3 z = {s * (q.x * q.z + q.y * q.w), s * (q.y * q.z - q.x * q.w), 1 - s * (q.x * q.x + q.y * q.y)};
    return (transform){v3_scale(x, at->scale.x), v3_scale(y, at->scale.y), v3_scale(z, at->scale.z), at->position};
}

// Both rotations have unit length. The turn goes the short way.
static inline rw_pose pose_between(const rw_pose *from, const rw_pose *to, double share)
{
    const double way = quaternion_dot(from->rotation, to->rotation) < 0 ? -1 : 1;
    return (rw_pose){v3_between(from->position, to->position, share),
                     quaternion_mix(from->rotation, 1 - share, to->rotation, way * share),
                     v3_between(from->scale, to->scale, share)};
}

#endif
