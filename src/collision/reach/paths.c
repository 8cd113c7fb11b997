// A*, over the graph of a reach.
#include "route.h"

#include <stdlib.h>

// What a metre beside a wall or a brink costs; and what a jump or a drop costs on top of its length, in spacings.
static const double CRAMPED_COST = 1.4;
static const double FLIGHT_COST = 8;

typedef struct {
    float estimate;
    uint32_t node;
} candidate;

typedef struct {
    float cost; // zero until it is reached
    uint32_t link, from;
    bool is_closed;
} visit;

typedef struct {
    candidate *at;
    size_t count, capacity;
} heap;

static bool push(heap *open, candidate added)
{
    candidate *at = rw_grow(open->at, open->count, &open->capacity, sizeof *at);
    if (!at) {
        return false;
    }
    open->at = at;
    size_t slot = open->count++;
    for (; slot > 0 && at[(slot - 1) / 2].estimate > added.estimate; slot = (slot - 1) / 2) {
        at[slot] = at[(slot - 1) / 2];
    }
    at[slot] = added;
    return true;
}

static uint32_t pop(heap *open)
{
    candidate *at = open->at;
    const uint32_t best = at[0].node;
    const candidate last = at[--open->count];
    size_t slot = 0;
    for (size_t child = 1; child < open->count; slot = child, child = 2 * slot + 1) {
        child += child + 1 < open->count && at[child + 1].estimate < at[child].estimate ? 1 : 0;
        if (at[child].estimate >= last.estimate) {
            break;
        }
        at[slot] = at[child];
    }
    at[slot] = last;
    return best;
}

static bool is_among(link_path links, uint32_t number)
{
    for (size_t i = 0; i < links.count; i++) {
        if (links.links[i] == number) {
            return true;
        }
    }
    return false;
}

// The grid has no diagonal links on open floor, so every staircase between two nodes is as long. A turn costs a little
// less than going straight on, which picks one near the straight line, and charges it about that line's length.
static double cost_of(const rw_reach *reach, const visit *visits, uint32_t from, const link *taken)
{
    const rw_vec3 here = reach->nodes[from].at.base;
    const node *next = &reach->nodes[taken->to];
    const rw_vec3 before = reach->nodes[visits[from].from].at.base;
    const double length =
        greater(v3_distance(before, next->at.base) - v3_distance(before, here), 0.7 * v3_distance(here, next->at.base));
    return length * (next->shut_ways != 0 ? CRAMPED_COST : 1) +
           (taken->first.kind == LEG_WALK ? 0 : FLIGHT_COST * reach->spacing);
}

static rw_status search(const rw_reach *reach, uint32_t from, uint32_t to, link_path banned, visit *visits)
{
    heap open = {0};
    visits[from] = (visit){1, NO_LINK, from, false};
    bool has_memory = push(&open, (candidate){0, from});
    while (has_memory && open.count > 0 && !visits[to].is_closed) {
        const uint32_t here = pop(&open);
        const uint32_t first = visits[here].is_closed ? NO_LINK : reach->nodes[here].first_link;
        visits[here].is_closed = true;
        for (uint32_t i = first; has_memory && i != NO_LINK; i = reach->links[i].next) {
            const uint32_t next = reach->links[i].to;
            if (visits[next].is_closed || is_among(banned, i)) {
                continue;
            }
            const float cost = visits[here].cost + (float)cost_of(reach, visits, here, &reach->links[i]);
            if (visits[next].cost == 0 || cost < visits[next].cost) {
                visits[next] = (visit){cost, i, here, false};
                const double left = v3_distance(reach->nodes[next].at.base, reach->nodes[to].at.base);
                has_memory = push(&open, (candidate){cost + (float)left, next});
            }
        }
    }
    free(open.at);
    if (!has_memory) {
        return RW_OUT_OF_MEMORY;
    }
    return visits[to].is_closed ? RW_OK : RW_NO_ROUTE;
}

rw_status rw_find_path(const rw_reach *reach, uint32_t from, uint32_t to, link_path banned, link_path *found)
{
    visit *visits = calloc(reach->count, sizeof *visits);
    rw_status status = visits ? search(reach, from, to, banned, visits) : RW_OUT_OF_MEMORY;
    *found = (link_path){0};
    for (uint32_t at = to; status == RW_OK && at != from; at = visits[at].from) {
        found->count++;
    }
    found->links = malloc((found->count + 1) * sizeof *found->links);
    status = found->links ? status : RW_OUT_OF_MEMORY;
    size_t slot = found->count;
    for (uint32_t at = to; status == RW_OK && at != from; at = visits[at].from) {
        found->links[--slot] = visits[at].link;
    }
    free(visits);
    return status;
}
