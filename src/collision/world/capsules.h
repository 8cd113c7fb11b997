// One upright capsule against another: the body of a walker that has joined the world. The rules are those for a face.
#ifndef COLLISION_WORLD_CAPSULES_H
#define COLLISION_WORLD_CAPSULES_H

#include "collision/mesh/search.h"

void rw_touch_capsule(const shape *other, rw_part_id id, const shape *body, ground_search ground, touch_set *found);

void rw_sweep_past_capsule(const shape *other, rw_part_id id, const shape *body, rw_vec3 move, double allowed,
                           rw_hit *hit);

#endif
