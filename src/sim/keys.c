#include "keys.h"

const char *const KEY_NAMES[ALL_KEYS] = {
    "Up",    "Down",  "Left", "Right", "PageUp", "PageDown", "Home", "End", "W", "A",         "S",  "D",
    "Shift", "Space", "Tab",  "R",     "M",      "I",        "P",    "B",   "V", "L",         "F1", "F3",
    "Enter", "F11",   "F12",  "Esc",   "G",      "H",        "C",    "[",   "]", "Backspace",
};
