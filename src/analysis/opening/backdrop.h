// Tells a model from what is round it. A few connected pieces that dwarf all the rest are its surroundings. They are a
// sky if the rest floats clear of them all, or where they curve over it; otherwise they are its ground or its hall.
#ifndef ANALYSIS_OPENING_BACKDROP_H
#define ANALYSIS_OPENING_BACKDROP_H

#include "sketch.h"

// Takes a sky out of the faces. If there are surroundings, sets the focus to the rest. False when out of memory.
bool remove_backdrop(sketch *self);

#endif
