#include "actions.h"
#include "base/vec.h"

static const key COMMAND_KEYS[COMMAND_COUNT] = {
    [COMMAND_NEXT_MODE] = KEY_TAB,         [COMMAND_RESTART] = KEY_R,
    [COMMAND_TOGGLE_PLAN] = KEY_M,         [COMMAND_TOGGLE_INSIDE_CHECK] = KEY_I,
    [COMMAND_TOGGLE_PLAYING] = KEY_P,      [COMMAND_NEXT_BODY] = KEY_B,
    [COMMAND_TOGGLE_SURVEY] = KEY_V,       [COMMAND_TOGGLE_TAPE] = KEY_L,
    [COMMAND_TOGGLE_HELP] = KEY_F1,        [COMMAND_TOGGLE_OVERLAY] = KEY_F3,
    [COMMAND_TUTORIAL_SCREEN] = KEY_ENTER, [COMMAND_DESKTOP_SCREEN] = KEY_F11,
    [COMMAND_SCREENSHOT] = KEY_F12,        [COMMAND_QUIT] = KEY_ESC,
};

static double axis_of(key_set keys, key positive, key negative)
{
    return (has_key(keys, positive) ? 1 : 0) - (has_key(keys, negative) ? 1 : 0);
}

static unsigned commands_of(key_set pressed)
{
    unsigned commands = 0;
    for (int i = 0; pressed != 0 && i < COMMAND_COUNT; i++) {
        if (has_key(pressed, COMMAND_KEYS[i])) {
            commands |= 1u << i;
        }
    }
    return commands;
}

actions actions_of(const tick_input *input, key_set held_before)
{
    const key_set keys = input->keys;
    return (actions){.ahead =
                         clamped(axis_of(keys, KEY_UP, KEY_DOWN) + axis_of(keys, KEY_W, KEY_S) + input->ahead, -1, 1),
                     .right = clamped(axis_of(keys, KEY_D, KEY_A) + input->right, -1, 1),
                     .is_analogue = input->ahead != 0 || input->right != 0,
                     .lift = axis_of(keys, KEY_PAGE_UP, KEY_PAGE_DOWN),
                     .turn = axis_of(keys, KEY_RIGHT, KEY_LEFT),
                     .tilt = axis_of(keys, KEY_HOME, KEY_END),
                     .look_turn = input->turn,
                     .look_tilt = input->tilt,
                     .runs = has_key(keys, KEY_SHIFT),
                     .jumps = has_key(keys, KEY_SPACE),
                     .speed = input->speed,
                     .teleports = input->teleports,
                     .destination = input->destination,
                     .commands = commands_of(keys & ~held_before & ~HELD_KEYS)};
}
