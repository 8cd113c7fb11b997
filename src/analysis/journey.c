#include "journey.h"
#include "obstacle.h"

#include <stdio.h>

// How near to the goal a route must end, in plan, with a little to spare.
static const double TOLERANCE = 0.09;

// The first that is a few squares from the stair that it came by.
static uint32_t spot_on_level(const site *self, const rw_reach *reach, size_t number)
{
    enum { SQUARES = 4 };
    const rw_reach_map map = rw_reach_map_of(reach);
    uint32_t found = RW_NO_SPOT;
    for (uint32_t i = 0; i < map.spot_count; i++) {
        const double height = map.spots[i].feet.y;
        if (level_at(&self->named->levels, height) != number || map.spots[i].area == 0 ||
            fabs(height - self->named->levels.at[number].height) > 0.5) {
            continue;
        }
        uint32_t back = i;
        for (int step = 0; step < SQUARES && back != 0; step++) {
            back = map.spots[back].from;
        }
        found = found == RW_NO_SPOT ? i : found;
        if (fabs(map.spots[back].feet.y - height) < 0.02) {
            return i;
        }
    }
    return found;
}

static uint32_t spot_for(const site *self, const rw_reach *reach, const goal *end, double tolerance)
{
    if (end->kind == GOAL_POINT) {
        return rw_reach_find(reach, end->point, tolerance);
    }
    return end->kind == GOAL_ROOM ? spot_in_room(self, reach, &self->named->rooms.at[end->number])
                                  : spot_on_level(self, reach, end->number);
}

static void explain(const site *self, const rw_reach *reach, const goal *end, double range)
{
    rw_reach *helper = explore_with_helper(self, self->feet, range);
    const uint32_t spot = helper ? spot_for(self, helper, end, TOLERANCE) : RW_NO_SPOT;
    const rw_vec3 nearest = spot_feet(reach, nearest_spot(reach, end->point));
    char why[MESSAGE_SIZE / 2];
    const obstacle cause =
        spot == RW_NO_SPOT ? obstacle_towards(self, nearest, end->point) : obstacle_on_way(self, reach, helper, spot);
    if (cause.element == NONE || (spot == RW_NO_SPOT && end->kind == GOAL_LEVEL)) {
        snprintf(why, sizeof why, "there is no way to that floor");
    } else {
        describe_obstacle(self, &cause, why, sizeof why);
    }
    record_failure(self->out, 0, "no route to %s: %s", end->name, why);
    rw_reach_destroy(helper);
}

static bool goes_out_to(const rw_reach *reach, double range)
{
    const rw_reach_map map = rw_reach_map_of(reach);
    for (size_t i = 0; i < map.spot_count; i++) {
        if (v3_distance(map.spots[i].feet, map.spots[0].feet) > 0.8 * range) {
            return true;
        }
    }
    return false;
}

// Gives every kind of goal a point on a floor. False if there is no floor under one that is a point.
static bool locate(const site *self, goal *end)
{
    if (end->kind == GOAL_ROOM) {
        end->point = room_middle(&self->named->rooms.at[end->number]);
    } else if (end->kind == GOAL_LEVEL) {
        end->point = v3(self->feet.x, self->named->levels.at[end->number].height, self->feet.z);
    } else {
        // From a little above, as the point may be on the floor itself.
        rw_hit floor = {0};
        rw_sweep_sphere(site_world(self), v3_raised(end->point, 0.06), 0.05, v3(0, -RW_MAX_COORDINATE, 0), &floor);
        end->point.y = floor.contact.point.y;
        return floor.blocked;
    }
    return true;
}

rw_route *plan_journey(const site *self, const goal *end, bool *has_no_route)
{
    goal located = *end;
    *has_no_route = !locate(self, &located);
    if (*has_no_route) {
        record_failure(self->out, 0, "no route to %s: there is no floor under it", end->name);
        return NULL;
    }
    // A large model need not all be explored for a goal that is near.
    double range = 10 * standing_height(self->body) + 2 * v3_distance(located.point, self->feet);
    rw_reach *reach = explore_site(self, range);
    while (reach && spot_for(self, reach, &located, TOLERANCE) == RW_NO_SPOT && goes_out_to(reach, range)) {
        rw_reach_destroy(reach);
        reach = explore_site(self, range *= 3);
    }
    rw_route *route = NULL;
    const uint32_t spot = reach ? spot_for(self, reach, &located, TOLERANCE) : RW_NO_SPOT;
    const rw_vec3 to = spot == RW_NO_SPOT || end->kind == GOAL_POINT ? located.point : spot_feet(reach, spot);
    const rw_status status =
        spot == RW_NO_SPOT ? RW_NO_ROUTE : rw_route_create(reach, spot_feet(reach, 0), to, TOLERANCE, &route);
    *has_no_route = reach && status == RW_NO_ROUTE;
    if (*has_no_route) {
        explain(self, reach, &located, range);
    } else if (reach && status != RW_OK) {
        (void)fail(self->out, "%s", rw_status_text(status));
    }
    rw_reach_destroy(reach);
    return route;
}
