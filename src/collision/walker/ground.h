// Tells ground and the edges of steps from walls.
#ifndef COLLISION_WALKER_GROUND_H
#define COLLISION_WALKER_GROUND_H

#include "steps.h"

// Gives each touch of `at` its role, for a body that comes from `from`, and sets `at->support` to the one that holds
// it highest, or to -1.
void rw_assign_roles(const body_measures *body, const pose *from, pose *at);
void rw_assign_known_roles(const body_measures *body, const pose *from, edge_verdicts *known, pose *at);

// Whether a touch of the pose would bear a body that was put down there.
bool rw_bears_alone(const body_measures *body, const pose *at, const touch *t);

// Whether two walls that the pose touches meet in a crease that is gentle enough to be ground.
bool rw_touches_crease(const body_measures *body, const pose *at);

// For a pose that has its touches, and no past.
void rw_take_stance_from_rest(const body_measures *body, pose *at);

// With the roles assigned: stands the pose on its support and returns true, or leaves it airborne.
bool rw_take_stance(const body_measures *body, const pose *from, pose *at);

#endif
