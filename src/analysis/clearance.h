// How much room there is round a body: across its way, and to turn in.
#ifndef ANALYSIS_CLEARANCE_H
#define ANALYSIS_CLEARANCE_H

#include "site.h"

typedef struct {
    rw_vec3 ends[2]; // at height zero
    double width;
} gap;

// Between what an upright rod meets to either side, if those face each other; otherwise, or if wider, `most`.
gap gap_across(const rw_world *world, rw_capsule rod, rw_vec3 across, double most);

// The least clear width along a route. Over `most` it is that.
double narrowest_width(const site *self, const rw_reach *reach, const rw_route *route, double most);

// The widest circle in a room that is clear of everything, from just above the floor to the body's height. The search
// stops at a diameter of `enough`. Sets `centre` to its middle.
double turning_circle(const site *self, const rw_reach *reach, const room *which, double enough, rw_vec3 *centre);

#endif
