// What the user does in one tick, in the words of a keyboard and of replay files. `actions.h` says what it means.
#ifndef SIM_KEYS_H
#define SIM_KEYS_H

#include "analysis/body.h"

enum { MAX_SPEED = 1000 }; // metres a second

typedef enum {
    // These act for as long as they are held.
    KEY_UP,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_W,
    KEY_A,
    KEY_S,
    KEY_D,
    KEY_SHIFT,
    KEY_SPACE,
    // These act once for each press.
    KEY_TAB,
    KEY_R,
    KEY_M,
    KEY_I,
    KEY_P,
    KEY_B,
    KEY_V,
    KEY_L,
    KEY_F1,
    KEY_F3,
    // So do these, which are for the window and are not recorded.
    KEY_ENTER,
    KEY_F11,
    KEY_F12,
    KEY_ESC,
    KEY_COUNT,
    // The panels take these, and no tick has them.
    KEY_G = KEY_COUNT,
    KEY_H,
    KEY_C,
    KEY_LEFT_BRACKET,
    KEY_RIGHT_BRACKET,
    KEY_BACKSPACE,
    ALL_KEYS,
} key;

typedef uint32_t key_set;

#define KEY_BIT(which) ((key_set)1 << (which))
#define HELD_KEYS (KEY_BIT(KEY_TAB) - 1)
#define RECORDED_KEYS (KEY_BIT(KEY_ENTER) - 1)

static inline bool has_key(key_set keys, key which)
{
    return (keys & KEY_BIT(which)) != 0;
}

typedef struct {
    key_set keys;
    double turn, tilt;   // by the mouse, in degrees
    double ahead, right; // as by a stick: each from -1 to 1
    double speed;        // a new walking speed, or zero
    bool teleports;
    rw_vec3 destination; // of the eye, in the model's coordinates
    const char *hides;   // an element's id, or null
    bool shows_all;
} tick_input;

// Whether it does anything that only its first tick is to do.
static inline bool has_event(const tick_input *input)
{
    return input->teleports || input->hides || input->shows_all;
}

static inline void clear_events(tick_input *input)
{
    input->teleports = input->shows_all = false;
    input->hides = NULL;
}

extern const char *const KEY_NAMES[ALL_KEYS];

#endif
