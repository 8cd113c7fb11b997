// One tick of each mode. Each moves a clear pose to another, and returns false if some part of the move had to be
// given up.
#ifndef COLLISION_WALKER_MOTION_H
#define COLLISION_WALKER_MOTION_H

#include "body.h"

// Strides are a little shorter than the longest, since sliding round an edge can lengthen one.
static inline int count_strides(const body_measures *body, double distance)
{
    return 1 + (int)(distance / (0.95 * body->stride));
}

// Leaves the stance to the caller.
bool rw_fly(const body_measures *body, pose *at, rw_vec3 move);

typedef struct {
    rw_vec3 move; // horizontal
    double seconds, gravity;
} walk_tick;

bool rw_walk(const body_measures *body, pose *at, double *vertical_speed, walk_tick tick);

#endif
