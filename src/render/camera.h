// From where the eye is and looks to matrices.
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include "base/viewpoint.h"

#include <cglm/struct.h>

typedef struct {
    viewpoint view;
    double fov;       // from the bottom of the picture to the top, in degrees
    double clearance; // no face is nearer to the eye than this
} camera;

typedef struct {
    vec3s eye;             // rounded to floats
    mat4s view_projection; // of positions relative to `eye`
    mat3s to_world;        // from (x, y, 1) on the screen to a direction
    float near;
} projection;

// Of unit length, through a point of the picture that is given from -1 to 1, rightwards and upwards.
rw_vec3 camera_ray(viewpoint view, double fov, double aspect, double right, double up);

// Depth is reversed and has no far plane: 1 at the near plane, 0 at infinity. In a float buffer that has the same
// relative precision at every distance.
projection camera_project(camera seen, double aspect);

#endif
