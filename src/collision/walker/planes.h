// The point nearest a target that is on the free side of some planes: along one, along the crease of two, or in the
// corner of three.
#ifndef COLLISION_WALKER_PLANES_H
#define COLLISION_WALKER_PLANES_H

#include <roomwalk/base.h>

// Allows the points p with dot(normal, p) >= offset. The normal has unit length.
typedef struct {
    rw_vec3 normal;
    double offset;
} plane;

// False when the planes allow no point.
bool rw_nearest_allowed(const plane *planes, int count, rw_vec3 target, rw_vec3 *nearest);

#endif
