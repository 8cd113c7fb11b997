// One tick of each mode. Each moves a clear pose to another, and returns false if some part of the move had to be
// given up.
#ifndef COLLISION_WALKER_MOTION_H
#define COLLISION_WALKER_MOTION_H

#include "body.h"

// Strides are a little shorter than the longest, since sliding round an edge can lengthen one.
static inline int count_strides(const body_measures *body, rw_vec3 move)
{
    const double longest = 0.95 * body->stride;
    const double square = v3_square(move);
    return square < longest * longest ? 1 : 1 + (int)(sqrt(square) / longest);
}

// Leaves the stance to the caller.
bool rw_fly(const body_measures *body, pose *at, rw_vec3 move);

typedef struct {
    rw_vec3 move; // horizontal
    double seconds, gravity;
    double lift;     // the part of the vertical speed that has been applied already
    double terminal; // the least vertical speed that gravity leads to
} walk_tick;

// Both are zero on the ground but for the tick of a landing.
typedef struct {
    double vertical, landing;
} fall_speeds;

bool rw_walk(const body_measures *body, pose *at, fall_speeds *speeds, walk_tick tick);

// Gives a stance to a pose that has its roles and has come `run` metres from one on the ground. It keeps to the ground
// over a crest, or down a step. If it is left in the air, returns the way that it will slip.
rw_vec3 rw_keep_to_ground(const body_measures *body, const pose *from, pose *at, double run);

#endif
