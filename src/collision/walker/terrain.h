// The slope of the ground over the width of a body, which evens out noise and stairs. Rays feel for it.
#ifndef COLLISION_WALKER_TERRAIN_H
#define COLLISION_WALKER_TERRAIN_H

#include "body.h"

// Whether the ground is too steep both above and below a touch, which is then only a bump on a cliff.
bool rw_is_on_cliff(const body_measures *body, const touch *t);

// How fast a body that stands there rises at this velocity. It is zero unless the ground climbs both behind and ahead.
double rw_climb_rate(const body_measures *body, const pose *at, rw_vec3 velocity);

#endif
