// Judges a spot as a place to start, by what rays from it meet.
#ifndef SCENE_SPOT_H
#define SCENE_SPOT_H

#include "start.h"

typedef struct {
    const scene *model;
    const rw_world *world;
    rw_settings body;
} site;

// Finds the floor just under `point` and the best way to face there. Higher is better; minus infinity if there is no
// such floor. A score under `to_beat` may be too kind. It does not check that the body fits.
double spot_score(const site *place, rw_vec3 point, double to_beat, rw_contact *floor, double *yaw);

#endif
