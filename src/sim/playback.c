#include "playback.h"
#include "keys.h"

static void go_on(playback *self, const model *source, collider colliders[COLLIDER_COUNT], double from)
{
    figure_advance(&self->joints, source, from, (double)self->ticks / TICKS_PER_SECOND);
    for (int i = 0; i < COLLIDER_COUNT; i++) {
        collider_follow(&colliders[i], &self->joints);
    }
}

void playback_toggle(playback *self, const model *source, collider colliders[COLLIDER_COUNT])
{
    self->is_playing = !self->is_playing && self->joints.count > 0;
    if (!self->has_begun) {
        self->has_begun = true;
        go_on(self, source, colliders, (double)NAN);
    }
}

void playback_tick(playback *self, const model *source, collider colliders[COLLIDER_COUNT])
{
    if (self->is_playing) {
        go_on(self, source, colliders, (double)self->ticks++ / TICKS_PER_SECOND);
    } else {
        figure_hold(&self->joints);
    }
}
