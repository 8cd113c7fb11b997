// Measures the place where a body stands, and finds the corner or edge that a click means.
#ifndef ANALYSIS_TAPE_H
#define ANALYSIS_TAPE_H

#include "clearance.h"
#include "model/topology.h"

// A length that cannot be measured is zero.
typedef struct {
    gap width; // on the floor
    double headroom;
    rw_vec3 floor, ceiling;
    double slope; // in degrees
    double rise, going;
    rw_vec3 nosings[2]; // of the two steps that were measured
} tape_reading;

tape_reading read_tape(const rw_world *world, rw_settings body, rw_vec3 feet);

typedef enum { SNAP_FACE, SNAP_EDGE, SNAP_CORNER } snap_kind;

typedef struct {
    rw_vec3 point;
    snap_kind kind;
} snap;

// For a ray that meets a face at `point`: the nearest corner that the eye sees within `angle` of it, in radians; or
// else the nearest such edge. That may be well in front of the point, as a jamb is of the room beyond it.
snap snap_to_creases(const collider colliders[COLLIDER_COUNT], rw_vec3 eye, rw_vec3 direction, rw_vec3 point,
                     double angle);

#endif
