// Works out a model's up axis and scale from its geometry.
#ifndef ANALYSIS_UNITS_H
#define ANALYSIS_UNITS_H

#include "model/builder.h"

// Zero and UP_UNKNOWN stand for "not given".
typedef struct {
    double scale; // metres per unit of the file
    up_axis up;
} model_units;

// What is given replaces what the file declares. That is kept unless it makes a building absurd. Anything else that is
// assumed gets a note.
model_units settle_units(const model_builder *builder, model_units given);

#endif
