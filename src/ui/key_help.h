// The one list of controls, for F1 and --help.
#ifndef UI_KEY_HELP_H
#define UI_KEY_HELP_H

typedef struct {
    const char *group; // empty for all but the first of each
    const char *keys, *action;
} control_help;

enum { CONTROL_COUNT = 22 };
extern const control_help CONTROLS[CONTROL_COUNT];

#endif
