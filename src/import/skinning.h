// A skinned vertex goes where the weighted mean of its bones takes it.
#ifndef IMPORT_SKINNING_H
#define IMPORT_SKINNING_H

#include "base/transform.h"

// Zeroed, it has no bones, and leaves the vertex where it is.
typedef struct {
    transform sum;
    double weight;
} skin_blend;

static inline void skin_add(skin_blend *blend, const transform *bone, double weight)
{
    const transform sum = blend->sum;
    blend->sum = (transform){v3_along(sum.x, bone->x, weight), v3_along(sum.y, bone->y, weight),
                             v3_along(sum.z, bone->z, weight), v3_along(sum.origin, bone->origin, weight)};
    blend->weight += weight;
}

static inline void skin_apply(const skin_blend *blend, rw_vec3 *point, rw_vec3 *normal)
{
    if (blend->weight > 0) {
        const transform for_normals = transform_for_normals(&blend->sum);
        *point = v3_scale(transform_point(&blend->sum, *point), 1 / blend->weight);
        *normal = transform_direction(&for_normals, *normal);
    }
}

#endif
