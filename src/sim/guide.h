// Walks the player along a route by the same input that a user gives, so that a recording of it proves the route.
#ifndef SIM_GUIDE_H
#define SIM_GUIDE_H

#include "keys.h"
#include "player.h"

// Zeroed, it has no route.
typedef struct {
    rw_route *route;
    double turning; // degrees a tick
    bool has_set_off;
} guide;

// Sets `next` while the route is under way.
rw_route_stage guide_input(guide *self, const player *visitor, tick_input *next);

void guide_stop(guide *self);

#endif
