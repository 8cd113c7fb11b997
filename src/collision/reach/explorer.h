// A reach in the making, for the files that add walks and jumps to it.
#ifndef COLLISION_REACH_EXPLORER_H
#define COLLISION_REACH_EXPLORER_H

#include "graph.h"

enum { RECENT_BRIDGES = 64 };

typedef struct {
    uint32_t from, to_island;
} bridge;

typedef struct {
    rw_reach *reach;
    rw_walker scout; // always crouched, which goes wherever standing does
    bridge bridges[RECENT_BRIDGES];
    size_t bridge_count;
    uint32_t walked; // the nodes before this one have had their walks
    uint32_t effort; // since progress was last told
} explorer;

enum { WAYS = 8 };

// The even ones are the sides of a square, and `way ^ 4` is the way back.
static const rw_vec3 STEPS[WAYS] = {{1, 0, 0},  {1, 0, 1},   {0, 0, 1},  {-1, 0, 1},
                                    {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}};

// Tells progress now and then. False once the work has failed or been stopped.
bool rw_may_explore(explorer *self);

// The scout has made `first` from a node, and stands. Links that node to one there, old or new, and returns it.
uint32_t rw_link_scout(explorer *self, uint32_t from, leg first);

// Makes the walks of every node that has not had them, and of those that they lead to.
void rw_explore_walks(explorer *self);

// No walk makes for a node that is off the grid, such as the start. So each node that seems to have no way back tries
// the one that it came from. Sets `returns`.
void rw_explore_ways_back(explorer *self);

// Makes the jumps of every node, and the walks and jumps that they lead to.
void rw_explore_jumps(explorer *self);

#endif
