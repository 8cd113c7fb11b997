// The middle of a tick: input to intent, the walker's step, and the camera.
#ifndef APP_PLAYER_H
#define APP_PLAYER_H

#include "keys.h"
#include "level.h"
#include "render/camera.h"

typedef struct {
    const options *chosen;
    const level *place; // whose walker this moves
    rw_settings body;
    double speed;
    viewpoint now, before;  // after the last tick and the one before it
    double lag, lag_before; // how far above the eye the view trails, after a step up or down
    int lift_wait;          // ticks
    rw_vec3 move;           // that the last tick asked for
    bool has_leapt;         // the last tick was a teleport or a return
    const char *notice;     // what the last tick could not do, or null
} player;

player player_begin(const options *chosen, const level *place);

// `pressed` is those of the input's keys that were up in the tick before.
void player_tick(player *self, const tick_input *input, key_set pressed);

// The view a share of the way from the tick before to the last, kept clear of every face.
camera player_camera(const player *self, double share);

// Whether a tick with no input would leave the view as it is.
bool player_is_still(const player *self);

#endif
