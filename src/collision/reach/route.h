// A route: legs that one walker has made in a row.
#ifndef COLLISION_REACH_ROUTE_H
#define COLLISION_REACH_ROUTE_H

#include "graph.h"

typedef struct {
    leg move;
    rw_vec3 end; // of the feet
    bool is_crouched;
} route_leg;

struct rw_route {
    rw_reach_settings settings;
    rw_vec3 start;
    route_leg *legs;
    size_t count, capacity;
    // How far steering has got.
    size_t next;
    leg_progress done;
    double waited; // seconds, for the body's height
};

static inline pace pace_of(const rw_reach_settings *settings, leg_kind kind)
{
    return (pace){kind == LEG_JUMP ? settings->jumping_speed : settings->speed, settings->tick};
}

// The links of the cheapest way, in order. The caller frees `links`.
typedef struct {
    uint32_t *links;
    size_t count;
} link_path;

// It uses none of the banned links. Fails with RW_NO_ROUTE or RW_OUT_OF_MEMORY.
rw_status rw_find_path(const rw_reach *reach, uint32_t from, uint32_t to, link_path banned, link_path *found);

#endif
