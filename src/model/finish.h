// From a builder to a model. A mesh that is used once is put where it stands; one that is shared stays as it is, with a
// transform for each instance. Then everything is scaled, stood upright, and rounded to floats round a nearby origin.
#ifndef MODEL_FINISH_H
#define MODEL_FINISH_H

#include "builder.h"

// Takes what the builder holds; free it all the same. `scale` is metres per unit of the file.
bool builder_finish(model_builder *builder, double scale, up_axis up, model *finished, geometry *shapes);

#endif
