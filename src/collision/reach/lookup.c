// From a place to the nodes near it.
#include "graph.h"

typedef struct {
    rw_vec3 feet;
    double beyond, distance, height; // the distance shrinks as spots are found
    uint32_t nearest;
} spot_search;

static void consider(const rw_reach *reach, uint32_t number, spot_search *search)
{
    const double own = distance_in_plan(reach->spots[number].feet, search->feet);
    if (own > search->beyond && own <= search->distance &&
        fabs(reach->spots[number].feet.y - search->feet.y) <= search->height) {
        search->distance = own;
        search->nearest = number;
    }
}

// The nearest in plan that is further than `beyond`.
static uint32_t nearest_beyond(const rw_reach *reach, rw_vec3 feet, double beyond, double distance, double height)
{
    enum { MAX_SQUARES = 64 };
    spot_search search = {feet, beyond, distance, height, RW_NO_SPOT};
    const int squares = (int)lesser(ceil(distance / reach->spacing), MAX_SQUARES);
    if (squares == MAX_SQUARES) {
        for (uint32_t i = 0; i < reach->count; i++) {
            consider(reach, i, &search);
        }
        return search.nearest;
    }
    for (int z = -squares; z <= squares; z++) {
        for (int x = -squares; x <= squares; x++) {
            const rw_vec3 place = v3_along(square_centre(reach, feet), v3(x, 0, z), reach->spacing);
            for (uint32_t next = RW_NO_SPOT; (next = rw_next_in_square(reach, place, next)) != RW_NO_SPOT;) {
                consider(reach, next, &search);
            }
        }
    }
    return search.nearest;
}

uint32_t rw_reach_nearest(const rw_reach *reach, rw_vec3 feet, double distance, double height)
{
    return v3_within(feet, MAX_REACH) && distance >= 0 ? nearest_beyond(reach, feet, -1, distance, height) : RW_NO_SPOT;
}

uint32_t rw_walk_from_nearby(const rw_reach *reach, rw_walker *scout, rw_vec3 feet, double tolerance)
{
    const rw_settings *body = &reach->settings.body;
    const double furthest = 2.3 * reach->spacing + tolerance;
    const double height = floor_thickness(reach) + furthest;
    for (double tried = -1;;) {
        const uint32_t next = nearest_beyond(reach, feet, tried, furthest, height);
        if (next == RW_NO_SPOT) {
            return RW_NO_SPOT;
        }
        tried = distance_in_plan(reach->spots[next].feet, feet);
        rw_scout_stand(scout, &reach->nodes[next].at);
        const leg_outcome outcome = rw_scout_go(scout, (leg){feet, LEG_WALK}, exploring_pace(scout, 1), reach->lowest);
        if (outcome.has_flown) {
            rw_scout_stand(scout, &outcome.firm);
        }
        // On a stair the body rests on the next edge, and on a slope above the point that is under it.
        const rw_vec3 base = scout->safe.base;
        if (distance_in_plan(base, feet) <= greater(tolerance, ARRIVED) &&
            fabs(base.y - body->radius - feet.y) <= body->step_height + body->radius / 2) {
            return next;
        }
    }
}

uint32_t rw_reach_find(const rw_reach *reach, rw_vec3 feet, double tolerance)
{
    rw_walker scout;
    rw_scout_begin(&scout, reach->world, reach->settings.body, reach->settings.crouched_height);
    return v3_within(feet, MAX_REACH) && within(tolerance, 0, MAX_REACH)
               ? rw_walk_from_nearby(reach, &scout, feet, tolerance)
               : RW_NO_SPOT;
}
