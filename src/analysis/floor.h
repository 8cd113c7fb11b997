// The floor under a body, and the body on a floor.
#ifndef ANALYSIS_FLOOR_H
#define ANALYSIS_FLOOR_H

#include "base/vec.h"

#include <roomwalk/walker.h>

// The point of the floor that is straight under a body's feet. False, with `floor` at the feet, if there is none.
bool floor_under(const rw_world *world, rw_capsule body, rw_vec3 *floor);

// Where the eye is with the body standing on a point of a floor. False if that is too steep, or the body does not fit.
bool stand_on(const rw_world *world, rw_settings body, rw_contact floor, rw_vec3 *eye);

static inline rw_vec3 feet_below(rw_vec3 eye, rw_settings body)
{
    return v3_raised(eye, body.eye_depth - body.height);
}

#endif
