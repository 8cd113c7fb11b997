// The body that the user asked for, and what it is in each mode.
#ifndef SIM_BODY_H
#define SIM_BODY_H

#include <roomwalk/walker.h>

enum { MODE_COUNT = RW_MODE_WALK + 1 };
extern const char *const MODE_NAMES[MODE_COUNT];

typedef struct {
    double radius; // NaN for each mode's own
    double height, step_height, max_slope;
    double jump_height; // NaN for that of the library's jump at the library's gravity
    double gravity;
} body_options;

body_options default_body(void);
rw_settings body_settings(body_options body, rw_mode mode);

#endif
