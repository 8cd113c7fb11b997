// One body in one model: what a route or a survey is of, and the exploring that both need.
#ifndef ANALYSIS_SITE_H
#define ANALYSIS_SITE_H

#include "body.h"
#include "doors.h"
#include "places.h"

typedef struct {
    const model *source;
    const collider *colliders; // by collider_kind
    const places *named;
    const door_leaves *doors;
    rw_box focus;
    body_options body;
    double speed;
    rw_vec3 feet;       // at the start
    report *out;        // for progress, in square metres, and for cancelling
    double least_range; // for a goal that is out on the ground
} site;

static inline const rw_world *site_world(const site *self)
{
    return self->colliders[COLLIDER_BLOCKING].world;
}

// Null if it fails, and then the report says why.
rw_reach *explore_site(const site *self, double range);

// Explores with a body that is stopped by less: a person for a wheelchair, and for the others one that is slimmer,
// shorter and nimbler. Where that gets to and the real one does not, something on its way is to blame. May be null.
rw_reach *explore_with_helper(const site *self, rw_vec3 feet, double range);
rw_settings helper_body(const site *self);

// Calls `visit` for spots all over a room.
typedef void spot_visitor(void *context, uint32_t spot, rw_vec3 feet);
void visit_room(const site *self, const rw_reach *reach, const room *which, spot_visitor *visit, void *context);

// The spot nearest to the middle of a room, or RW_NO_SPOT if it has none.
uint32_t spot_in_room(const site *self, const rw_reach *reach, const room *which);

// Of all the spots, in space.
uint32_t nearest_spot(const rw_reach *reach, rw_vec3 point);

static inline rw_vec3 spot_feet(const rw_reach *reach, uint32_t spot)
{
    return rw_reach_map_of(reach).spots[spot].feet;
}

#endif
