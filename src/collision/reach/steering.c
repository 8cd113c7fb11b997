// Leads a walker along a route, leg by leg, as the rehearsal went.
#include "route.h"

#include <stdlib.h>

// Seconds to wait for the body's height, before going on with what it has.
static const double PATIENCE = 1.5;
// In radii: how far on the walker looks, and how far from the end of a leg it has lost its way.
static const double LOOK_AHEAD = 4;
static const double ASTRAY = 2;

void rw_route_destroy(rw_route *route)
{
    if (route) {
        free(route->legs);
        free(route);
    }
}

size_t rw_route_points(const rw_route *route, rw_vec3 *points, size_t capacity)
{
    for (size_t i = 0; i <= route->count && i < capacity; i++) {
        points[i] = i == 0 ? route->start : route->legs[i - 1].end;
    }
    return route->count + 1;
}

static rw_vec3 place_ahead(const rw_route *route, rw_vec3 feet)
{
    double left = LOOK_AHEAD * route->settings.body.radius;
    for (size_t i = route->next; i < route->count; i++) {
        const double length = distance_in_plan(route->legs[i].end, feet);
        if (length > left) {
            return v3_between(feet, route->legs[i].end, left / length);
        }
        left -= length;
        feet = route->legs[i].end;
    }
    return feet;
}

rw_steering rw_route_steer(rw_route *route, rw_state state)
{
    const rw_reach_settings *settings = &route->settings;
    const rw_vec3 feet = state.body.feet;
    rw_steering asked = {.stage = RW_ROUTE_UNDER_WAY, .height = state.body.height, .ahead = place_ahead(route, feet)};
    for (; route->next < route->count; route->next++) {
        const route_leg *now = &route->legs[route->next];
        asked.height = now->is_crouched ? settings->crouched_height : settings->body.height;
        const bool is_ready = fabs(state.body.height - asked.height) < CLEAR_SLACK && state.grounded;
        if (route->done.ticks == 0 && !is_ready && route->waited < PATIENCE) {
            route->waited += settings->tick;
            return asked;
        }
        // A walk that leaves the ground for a moment, as the rehearsal's did not, goes on when it lands.
        if (now->move.kind == LEG_WALK && !state.grounded) {
            route->done = (leg_progress){0};
            route->waited = 0;
            return asked;
        }
        if (rw_leg_intent(&now->move, pace_of(settings, now->move.kind), feet, state.grounded, &route->done,
                          &asked.intent)) {
            return asked;
        }
        if (v3_distance(feet, now->end) > (route->next + 1 < route->count ? ASTRAY : 0.2) * settings->body.radius) {
            asked.stage = RW_ROUTE_LOST;
            return asked;
        }
        route->done = (leg_progress){0};
        route->waited = 0;
    }
    asked.stage = RW_ROUTE_ARRIVED;
    return asked;
}
