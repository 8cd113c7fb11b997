#include "graph.h"

#include <stdlib.h>

void *rw_grow(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity) {
        return items;
    }
    const size_t larger = *capacity > 0 ? 2 * *capacity : 256;
    void *grown = realloc(items, larger * item_size);
    if (grown) {
        *capacity = larger;
    }
    return grown;
}

static uint64_t square_of(const rw_reach *reach, rw_vec3 point)
{
    const uint32_t x = (uint32_t)(int64_t)floor(point.x / reach->spacing);
    return (uint64_t)(int64_t)floor(point.z / reach->spacing) << 32 | x;
}

// Squares that are next to each other along x have buckets that are.
static uint32_t *bucket_of(const rw_reach *reach, uint64_t square)
{
    return &reach->buckets[(square + ((square >> 32) * 0x9E3779B97F4A7C15u >> 32)) & (reach->capacity - 1)];
}

static void file_node(rw_reach *reach, uint32_t number)
{
    uint32_t *bucket = bucket_of(reach, reach->nodes[number].square);
    reach->nodes[number].next_in_bucket = *bucket;
    *bucket = number;
}

static bool grow_nodes(rw_reach *reach)
{
    size_t capacities[3] = {reach->capacity, reach->capacity, reach->capacity};
    node *nodes = rw_grow(reach->nodes, reach->count, &capacities[0], sizeof *nodes);
    reach->nodes = nodes ? nodes : reach->nodes;
    rw_spot *spots = rw_grow(reach->spots, reach->count, &capacities[1], sizeof *spots);
    reach->spots = spots ? spots : reach->spots;
    uint32_t *buckets = rw_grow(reach->buckets, reach->count, &capacities[2], sizeof *buckets);
    reach->buckets = buckets ? buckets : reach->buckets;
    if (!nodes || !spots || !buckets) {
        return false;
    }
    reach->capacity = capacities[0];
    memset(buckets, 0xFF, reach->capacity * sizeof *buckets);
    for (uint32_t i = 0; i < reach->count; i++) {
        file_node(reach, i);
    }
    return true;
}

uint32_t rw_add_node(rw_reach *reach, const stand *at, uint32_t from)
{
    if (reach->status == RW_OK && reach->count == RW_MAX_SPOTS) {
        reach->status = RW_TOO_LARGE;
    } else if (reach->status == RW_OK && reach->count == reach->capacity && !grow_nodes(reach)) {
        reach->status = RW_OUT_OF_MEMORY;
    }
    if (reach->status != RW_OK) {
        return RW_NO_SPOT;
    }
    const uint32_t number = (uint32_t)reach->count++;
    reach->nodes[number] = (node){.at = *at,
                                  .square = square_of(reach, at->base),
                                  .first_link = NO_LINK,
                                  .island = from == RW_NO_SPOT ? 0 : reach->nodes[from].island,
                                  .is_centred = distance_in_plan(at->base, square_centre(reach, at->base)) < ARRIVED};
    reach->spots[number] = (rw_spot){.feet = v3_raised(at->base, -reach->settings.body.radius), .from = from};
    file_node(reach, number);
    return number;
}

void rw_add_link(rw_reach *reach, uint32_t from, leg first, uint32_t to)
{
    if (reach->status != RW_OK || to == RW_NO_SPOT || to == from) {
        return;
    }
    for (uint32_t old = reach->nodes[from].first_link; old != NO_LINK; old = reach->links[old].next) {
        if (reach->links[old].to == to) {
            return;
        }
    }
    link *links = rw_grow(reach->links, reach->link_count, &reach->link_capacity, sizeof *links);
    if (!links) {
        reach->status = RW_OUT_OF_MEMORY;
        return;
    }
    reach->links = links;
    links[reach->link_count] = (link){first, to, reach->nodes[from].first_link};
    reach->nodes[from].first_link = (uint32_t)reach->link_count++;
}

void rw_add_brink(rw_reach *reach, rw_brink brink)
{
    rw_brink *brinks = rw_grow(reach->brinks, reach->brink_count, &reach->brink_capacity, sizeof *brinks);
    if (brinks) {
        reach->brinks = brinks;
        brinks[reach->brink_count++] = brink;
    } else {
        reach->status = RW_OUT_OF_MEMORY;
    }
}

uint32_t rw_next_in_square(const rw_reach *reach, rw_vec3 point, uint32_t last)
{
    const uint64_t square = last == RW_NO_SPOT ? square_of(reach, point) : reach->nodes[last].square;
    uint32_t next = last == RW_NO_SPOT ? *bucket_of(reach, square) : reach->nodes[last].next_in_bucket;
    while (next != RW_NO_SPOT && reach->nodes[next].square != square) {
        next = reach->nodes[next].next_in_bucket;
    }
    return next;
}

// Goes back along the links from the start. `work` has space for two numbers a node and two a link.
static void spread_returns(rw_reach *reach, uint32_t *work)
{
    uint32_t *first_in = work;
    uint32_t *queue = first_in + reach->count;
    uint32_t *next_in = queue + reach->count;
    uint32_t *source = next_in + reach->link_count;
    memset(first_in, 0xFF, reach->count * sizeof *first_in);
    for (uint32_t from = 0; from < reach->count; from++) {
        reach->spots[from].returns = from == 0;
        for (uint32_t i = reach->nodes[from].first_link; i != NO_LINK; i = reach->links[i].next) {
            source[i] = from;
            next_in[i] = first_in[reach->links[i].to];
            first_in[reach->links[i].to] = i;
        }
    }
    queue[0] = 0;
    for (size_t done = 0, count = 1; done < count; done++) {
        for (uint32_t i = first_in[queue[done]]; i != NO_LINK; i = next_in[i]) {
            if (!reach->spots[source[i]].returns) {
                reach->spots[source[i]].returns = true;
                queue[count++] = source[i];
            }
        }
    }
}

void rw_mark_returns(rw_reach *reach)
{
    uint32_t *work = reach->status == RW_OK ? malloc(2 * (reach->count + reach->link_count) * sizeof *work) : NULL;
    if (work) {
        spread_returns(reach, work);
    } else if (reach->status == RW_OK) {
        reach->status = RW_OUT_OF_MEMORY;
    }
    free(work);
}

void rw_reach_destroy(rw_reach *reach)
{
    if (reach) {
        free(reach->nodes);
        free(reach->spots);
        free(reach->links);
        free(reach->brinks);
        free(reach->buckets);
        free(reach);
    }
}

rw_reach_map rw_reach_map_of(const rw_reach *reach)
{
    return (rw_reach_map){reach->spots, reach->count, reach->brinks, reach->brink_count, reach->spacing, reach->area};
}
