// A mesh that is used once is put where it stands, in doubles, and needs no transform after that. One that is shared
// stays as it is, with a transform for each instance.
#ifndef MODEL_INSTANCES_H
#define MODEL_INSTANCES_H

#include "builder.h"

// For builder_end_reading.
bool settle_instances(model_builder *builder);

// A point near the middle of the box to measure from. It is zero for a box that is already near zero, which so keeps
// its exact coordinates.
rw_vec3 centre_on_grid(rw_box box);

#endif
