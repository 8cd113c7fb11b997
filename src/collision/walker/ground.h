// Tells ground and the edges of steps from walls.
#ifndef COLLISION_WALKER_GROUND_H
#define COLLISION_WALKER_GROUND_H

#include "body.h"

// Gives each touch of `at` its role, for a body that comes from `from`, and sets `at->support` to the one that holds
// it highest, or to -1.
void rw_assign_roles(const body_measures *body, const pose *from, pose *at);

// With the roles assigned: stands the pose on its support and returns true, or leaves it airborne.
bool rw_take_stance(const body_measures *body, const pose *from, pose *at);

#endif
