// A body on wheels is as wide at the floor as above it. Its round foot still finds the ground; what this adds is that
// kerbs, which that foot would lean over, are kept out of its whole footprint.
#ifndef COLLISION_WALKER_WHEELS_H
#define COLLISION_WALKER_WHEELS_H

#include "body.h"

// The part of a horizontal move that takes the footprint into no kerb. It logs the kerbs that shaped it.
rw_vec3 rw_clear_of_kerbs(const body_measures *body, const pose *at, rw_vec3 move);

// Whether a stride has taken the footprint into a kerb, or deeper into one.
bool rw_runs_into_kerb(const body_measures *body, const pose *from, const pose *to);

#endif
