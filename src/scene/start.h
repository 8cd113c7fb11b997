// Chooses where a walk begins.
#ifndef SCENE_START_H
#define SCENE_START_H

#include "scene.h"

#include <roomwalk/walker.h>

// In the coordinates of the scene's positions, and degrees.
typedef struct {
    rw_vec3 eye;
    double yaw, pitch;
} viewpoint;

// Finds a floor that the body can stand on: indoors if there is an indoors, in open space, and facing into it.
// False if the body fits nowhere.
bool find_start(const scene *model, const rw_world *world, rw_settings body, viewpoint *start);

// Where the eye is with the body standing on a point of a floor. False if that is too steep, or the body does not fit.
bool stand_on(const rw_world *world, rw_settings body, rw_contact floor, rw_vec3 *eye);

// A view of the whole model from outside it.
viewpoint overview_of(const scene *model, rw_settings body);

static inline rw_vec3 feet_below(rw_vec3 eye, rw_settings body)
{
    return v3_raised(eye, body.eye_depth - body.height);
}

// Level, and of unit length.
static inline rw_vec3 heading_of(double yaw)
{
    return v3(sin(yaw * RADIANS_PER_DEGREE), 0, -cos(yaw * RADIANS_PER_DEGREE));
}

#endif
