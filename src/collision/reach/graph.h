// The graph of a reach. Its nodes are found by the square of the grid that they are in, which may hold one for each
// storey, and several where it is tight. A link is a leg and then, if that ends short of the node, a walk to it.
#ifndef COLLISION_REACH_GRAPH_H
#define COLLISION_REACH_GRAPH_H

#include "legs.h"

#include <roomwalk/reach.h>

#define NO_LINK UINT32_MAX

typedef struct {
    stand at;
    uint64_t square;
    uint32_t next_in_bucket, first_link;
    uint32_t island;     // the start, or the landing from which it was reached by walks alone
    uint8_t level_sides; // a bit for each side that has been linked from the other end
    uint8_t shut_ways;   // a bit for each of the eight ways in which a walk fell short
    bool is_centred;     // in its square
} node;

typedef struct {
    leg first;
    uint32_t to, next;
} link;

// A node and a spot have the same number.
struct rw_reach {
    const rw_world *world;
    rw_reach_settings settings;
    double spacing, lowest; // no body that is below `lowest` will land
    node *nodes;
    rw_spot *spots;
    link *links;
    rw_brink *brinks;
    uint32_t *buckets;
    size_t count, capacity, link_count, link_capacity, brink_count, brink_capacity;
    double area;
    rw_status status; // the first failure
};

// Makes space for one more item. Null when out of memory, and then the old array stands.
void *rw_grow(void *items, size_t count, size_t *capacity, size_t item_size);

// These do nothing once the reach has failed, and then the first returns RW_NO_SPOT.
uint32_t rw_add_node(rw_reach *reach, const stand *at, uint32_t from);
void rw_add_link(rw_reach *reach, uint32_t from, leg first, uint32_t to);
void rw_add_brink(rw_reach *reach, rw_brink brink);

static inline rw_vec3 square_centre(const rw_reach *reach, rw_vec3 point)
{
    const double side = reach->spacing;
    return v3((floor(point.x / side) + 0.5) * side, point.y, (floor(point.z / side) + 0.5) * side);
}

// The next node in the square of `point`, at any height. RW_NO_SPOT comes before the first, and after the last.
uint32_t rw_next_in_square(const rw_reach *reach, rw_vec3 point, uint32_t last);

// How much higher or lower a node may be, and still be on the same floor as a point in its square.
static inline double floor_thickness(const rw_reach *reach)
{
    return reach->settings.body.step_height + reach->spacing;
}

// Sets `returns` in every spot.
void rw_mark_returns(rw_reach *reach);

// The quickest that gives the same walk as short ticks do: one stride a tick.
static inline pace exploring_pace(const rw_walker *scout, double speed)
{
    return (pace){speed, 0.94 * scout->body.stride / speed};
}

// Walks a scout from a node near `feet` towards them. Returns the node, or RW_NO_SPOT if none leads within `tolerance`.
uint32_t rw_walk_from_nearby(const rw_reach *reach, rw_walker *scout, rw_vec3 feet, double tolerance);

#endif
