// Finds free space for a body that has been put down, or has changed shape.
#ifndef COLLISION_WALKER_FREE_SPACE_H
#define COLLISION_WALKER_FREE_SPACE_H

#include "body.h"

typedef enum {
    EYE_STAYS_IN_SIGHT, // the eye must not pass through a face
    EYE_MAY_CROSS,
} sight_rule;

// The clear pose nearest to `base`, within `reach`. The eye is `eye_rise` above the base. Sets base and touches.
bool rw_find_free_space(const body_measures *body, rw_vec3 base, double eye_rise, double reach, sight_rule rule,
                        pose *found);

#endif
