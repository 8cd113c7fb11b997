// What a tick's input asks for. Nothing past this point knows which key it was.
#ifndef SIM_ACTIONS_H
#define SIM_ACTIONS_H

#include "keys.h"

// Each happens once for a press.
typedef enum {
    COMMAND_NEXT_MODE,
    COMMAND_NEXT_BODY,
    COMMAND_RESTART,
    COMMAND_TOGGLE_PLAN,
    COMMAND_TOGGLE_INSIDE_CHECK,
    COMMAND_TOGGLE_PLAYING,
    COMMAND_TOGGLE_SURVEY,
    COMMAND_TOGGLE_TAPE,
    COMMAND_TOGGLE_HELP,
    COMMAND_TOGGLE_OVERLAY,
    COMMAND_TUTORIAL_SCREEN,
    COMMAND_DESKTOP_SCREEN,
    COMMAND_SCREENSHOT,
    COMMAND_QUIT,
    COMMAND_COUNT,
} command;

typedef struct {
    double ahead, right, lift;   // each from -1 to 1
    double turn, tilt;           // the same: to the right, and up
    double look_turn, look_tilt; // in degrees
    bool is_analogue;            // the first two also give a share of the speed
    bool runs, jumps;
    double speed; // a new walking speed, or zero
    bool teleports;
    rw_vec3 destination;
    unsigned commands; // a bit for each
} actions;

static inline bool asks_for(const actions *asked, command which)
{
    return (asked->commands >> which & 1) != 0;
}

// `held_before` is the keys of the tick before: a key that stays down gives its command only once.
actions actions_of(const tick_input *input, key_set held_before);

#endif
