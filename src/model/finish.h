// From a builder to a model. Everything is scaled, stood upright, and rounded to floats round a nearby origin.
#ifndef MODEL_FINISH_H
#define MODEL_FINISH_H

#include "builder.h"

// Takes what the builder holds; free it all the same.
bool builder_finish(model_builder *builder, reading units, model *finished, geometry *shapes);

#endif
