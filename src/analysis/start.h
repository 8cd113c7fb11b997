// Chooses where a walk begins. Everything is in the coordinates of the model's positions.
#ifndef ANALYSIS_START_H
#define ANALYSIS_START_H

#include "base/viewpoint.h"
#include "model/model.h"

#include <roomwalk/walker.h>

// What a start is looked for in.
typedef struct {
    const model *source;
    rw_mesh faces;         // that block
    const rw_world *world; // built from those
    rw_settings body;
} start_site;

// Finds a floor that the body can stand on: indoors if there is an indoors, in open space, and facing into it.
// False if the body fits nowhere.
bool find_start(const start_site *site, viewpoint *start);

// A view of the whole model from outside it.
viewpoint overview_of(const model *source, rw_settings body);

#endif
