// Roughly how much of the focus can be walked to from a place. It spreads over a grid with one sweep and one ray for
// each square, in a hundredth of the time that a real walker would take, and only until it has found enough.
#ifndef ANALYSIS_OPENING_FLOOR_REGIONS_H
#define ANALYSIS_OPENING_FLOOR_REGIONS_H

#include "start.h"

typedef struct floor_regions floor_regions;

// Null when out of memory. `free` ends it.
floor_regions *floor_regions_create(const start_site *site);
// From 0 to 1, which is as much as makes a main floor. Once a budget is spent, new regions get 0.
double floor_share_from(floor_regions *self, rw_vec3 feet);

#endif
