// Finds room for a body that has been put down, or has changed shape.
#ifndef COLLISION_ROOM_H
#define COLLISION_ROOM_H

#include "body.h"

typedef enum {
    ROOM_IN_SIGHT, // the eye must not pass through a face
    ROOM_ANYWHERE,
} room_rule;

// The clear pose nearest to `base`, within `reach`. The eye is `eye_rise` above the base. Sets base and touches.
bool rw_find_room(const body_measures *body, rw_vec3 base, double eye_rise, double reach, room_rule rule, pose *found);

#endif
