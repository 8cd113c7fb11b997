// Makes one model of several files, each in its own units.
#ifndef MODEL_JOINING_H
#define MODEL_JOINING_H

#include "builder.h"

// Adds a builder that has ended its reading to one that is in metres with Y up. Once all are added, give the elements
// their ids again, since two files may share one.
bool builder_join(model_builder *whole, const model_builder *part, reading units);

#endif
