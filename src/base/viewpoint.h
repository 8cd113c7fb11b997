// Where an eye is, and which way it looks.
#ifndef BASE_VIEWPOINT_H
#define BASE_VIEWPOINT_H

#include "vec.h"

typedef struct {
    rw_vec3 eye;
    double yaw, pitch; // in degrees: a yaw of 0 looks along -Z and 90 along +X; a positive pitch looks up
} viewpoint;

// Horizontal, and of unit length.
static inline rw_vec3 heading_of(double yaw)
{
    return v3(sine_of(yaw * RADIANS_PER_DEGREE), 0, -cosine_of(yaw * RADIANS_PER_DEGREE));
}

// Of unit length.
static inline rw_vec3 direction_of(double yaw, double pitch)
{
    const double angle = pitch * RADIANS_PER_DEGREE;
    return v3_raised(v3_scale(heading_of(yaw), cosine_of(angle)), sine_of(angle));
}

#endif
