// Chooses where a walk begins. Everything is in the coordinates of the model's positions.
#ifndef ANALYSIS_OPENING_START_H
#define ANALYSIS_OPENING_START_H

#include "analysis/doors.h"
#include "analysis/places.h"
#include "base/viewpoint.h"
#include "model/collider.h"
#include <roomwalk/walker.h>

// What a start is looked for in.
typedef struct {
    const collider *solid;
    const places *named;
    const door_leaves *doors;
    rw_box focus;
    rw_settings body;
} start_site;

// Finds a place on the main floor: indoors if there is an indoors, in open space, and facing into it.
// False if the body fits nowhere.
bool find_start(const start_site *site, viewpoint *start);
// Stands the body on the floor under a start node, facing the node's -Z. False if it does not fit there.
bool start_at_node(const start_site *site, const transform *node, viewpoint *start);
// A view of the whole of the focus from outside it.
viewpoint overview_of(rw_box focus, rw_settings body);

#endif
