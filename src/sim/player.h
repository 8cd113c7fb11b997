// The middle of a tick: from actions to an intent, the walker's step, and the view that follows it.
#ifndef SIM_PLAYER_H
#define SIM_PLAYER_H

#include "actions.h"
#include "base/viewpoint.h"

typedef struct {
    const rw_world *world;
    rw_vec3 origin; // of the world, in the coordinates that users see
    body_options body;
    rw_mode mode;
    viewpoint view;
    double speed;
} player_start;

// Zeroed, it has no walker yet.
typedef struct {
    player_start start;
    rw_walker *walker;
    body_options asked; // at first, the start's
    rw_settings body;
    double speed;
    viewpoint now, before;  // after the last tick and the one before it
    double lag, lag_before; // how far above the eye the view trails, after a step up or down
    int lift_wait;          // ticks
    rw_vec3 move;           // that the last tick asked for
    bool has_leapt;         // the last tick was a teleport or a return
    const char *notice;     // what could not be done, for its owner to show and clear
} player;

rw_status player_create(player_start start, player *made);
void player_destroy(player *self);

void player_tick(player *self, const actions *asked);
// Between two ticks. Where there is no room, it stays.
void player_teleport(player *self, rw_vec3 eye);
// Gives a player whose walker has been destroyed a new one in another world, as it was `before`. Failing that, its
// eye is put at `refuge`, or at the start.
rw_status player_enter(player *self, const rw_world *world, rw_state before, rw_vec3 refuge);
// Goes on from where a player is in an earlier version of the model, with its view, body and mode.
rw_status player_take_over(player *self, const player *old);

typedef struct {
    viewpoint view;
    double clearance; // no face is nearer to the eye than this
} player_view;

// The view a share of the way from the tick before to the last.
player_view player_view_at(const player *self, double share);

// The point of the floor under the body, or with none there, its feet.
rw_vec3 player_floor(const player *self);

// Whether a tick with no input would leave the view as it is.
bool player_is_still(const player *self);

#endif
