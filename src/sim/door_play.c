#include "door_play.h"
#include "keys.h"

// In metres from the middle of its doorway, on top of half the leaf's width. At a walk, it is open before it is met.
static const double OPENS_WITHIN = 1.7;
static const double SHUTS_BEYOND = 2.1;
static const double SWING_SECONDS = 0.45;
// The aims are set again after a move of this length.
static const double STRIDE = 0.1;

static void set_aims(door_play *self, const door_leaves *doors, rw_vec3 eye)
{
    self->last_eye = eye;
    for (size_t i = 0; i < doors->count; i++) {
        const door_leaf *leaf = &doors->at[i];
        leaf_state *state = &self->leaves[i];
        // Both leaves of a pair meet at their tips, and so open together.
        const rw_vec3 offset = v3_sub(
            eye, v3_along(leaf->hinge, leaf->across, leaf->clear_width > 1.5 * v3_length(leaf->across) ? 1 : 0.5));
        const double reach = (state->aim == 1 ? SHUTS_BEYOND : OPENS_WITHIN) + v3_length(leaf->across) / 2;
        state->aim = v3_length(v3_horizontal(offset)) < reach && within(offset.y, 0, leaf->height + 0.5) ? 1 : 0;
        if (state->share == 0) {
            state->way = leaf->opens_either_way && v3_dot(offset, leaf->through) > 0 ? -1 : 1;
        }
        self->moving += state->share != state->aim ? 1 : 0;
    }
}

bool door_play_begin(door_play *self, const door_leaves *doors, rw_vec3 eye)
{
    *self = (door_play){.leaves = calloc(doors->count + 1, sizeof *self->leaves)};
    if (self->leaves) {
        set_aims(self, doors, eye);
        for (size_t i = 0; i < doors->count; i++) {
            self->leaves[i].share = self->leaves[i].aim;
        }
        self->moving = 0;
    }
    return self->leaves != NULL;
}

void door_play_free(door_play *self)
{
    free(self->leaves);
}

void door_play_tick(door_play *self, const door_leaves *doors, rw_vec3 eye)
{
    if (self->leaves && v3_distance(eye, self->last_eye) > STRIDE) {
        set_aims(self, doors, eye);
    }
    if (!self->leaves || self->moving == 0) {
        return;
    }
    self->moving = 0;
    for (leaf_state *state = self->leaves; state < self->leaves + doors->count; state++) {
        self->moving += state->share != state->aim ? 1 : 0;
        state->share = clamped(state->share + (state->aim == 1 ? TICK : -TICK) / SWING_SECONDS, 0, 1);
    }
}
