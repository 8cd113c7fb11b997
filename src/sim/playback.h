// Plays a model's animations, a tick at a time.
#ifndef SIM_PLAYBACK_H
#define SIM_PLAYBACK_H

#include "model/collider.h"

static const char NOTHING_TO_PLAY[] = "it has no animation to play; those of nodes in glTF 2.0 are read";

// Zeroed, it has nothing to play.
typedef struct {
    figure joints;
    uint64_t ticks; // that have been played
    bool has_begun, is_playing;
} playback;

// Starts, pauses or goes on. At the first start, everything leaps from where the file leaves it to its first keyframe.
void playback_toggle(playback *self, const model *source, collider colliders[COLLIDER_COUNT]);

// For each tick, before the player's.
void playback_tick(playback *self, const model *source, collider colliders[COLLIDER_COUNT]);

#endif
