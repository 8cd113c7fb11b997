// Works out a model's up axis and scale from its geometry.
#ifndef SCENE_UNITS_H
#define SCENE_UNITS_H

#include "scene.h"

// Settles `scale` and `up` of a scene that has not been placed. A given scale (not zero) or axis replaces the file's.
// What the file declares is kept unless it makes a building absurd. Anything else that is assumed gets a note.
void scene_settle_units(scene *model, double given_scale, up_axis given_up, report *out);

const char *up_axis_name(up_axis up);

#endif
