#include "key_help.h"

const control_help CONTROLS[CONTROL_COUNT] = {
    {"Up, Down", "Forward, back"},
    {"Left, Right", "Turn"},
    {"PageUp, PageDown", "Camera up, down; stand and lift off, crouch"},
    {"Home, End", "Look up, down"},
    {"Enter", "Fullscreen 640x480 with 16-bit colour, and back"},
    {"Esc", "Quit"},
    {"W A S D", "Move and sidestep"},
    {"Shift, Space", "Run, jump"},
    {"Left drag, right click", "Look; capture or free the mouse"},
    {"Wheel", "Speed"},
    {"Tab, R", "Next mode; back to the start"},
    {"M", "Floor plan: zoom, pan, and click to go there"},
    {"I", "The floor plan's inside check, off and on"},
    {"V, B", "Survey of where the body can go; next body"},
    {"P", "Play or pause the model's animations"},
    {"F1, F3", "Help, collision overlay"},
    {"F11, F12", "Fullscreen at the desktop's size, screenshot"},
};
