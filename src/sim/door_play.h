// Opens each door as the player comes near, and shuts it behind them. Leaves never block, so this is only for the eye.
#ifndef SIM_DOOR_PLAY_H
#define SIM_DOOR_PLAY_H

#include "analysis/doors.h"

typedef struct {
    double share; // from 0 for shut to 1
    int aim;      // 0 or 1
    int way;      // 1, or -1 for a swing against the leaf's own way
} leaf_state;

// Zeroed, all are shut for good.
typedef struct {
    leaf_state *leaves;
    size_t moving;    // how many
    rw_vec3 last_eye; // for which the aims were set
} door_play;

// With the doors near the eye already open. False when out of memory.
bool door_play_begin(door_play *self, const door_leaves *doors, rw_vec3 eye);
void door_play_free(door_play *self);
void door_play_tick(door_play *self, const door_leaves *doors, rw_vec3 eye);

// As leaf_motion takes it.
static inline double door_play_share(const door_play *self, size_t leaf)
{
    const leaf_state state = self->leaves ? self->leaves[leaf] : (leaf_state){0};
    return state.way * state.share * state.share * (3 - 2 * state.share);
}

#endif
