// The body that the user asked for: what it is in each mode, and what its routes may do.
#ifndef ANALYSIS_BODY_H
#define ANALYSIS_BODY_H

#include <roomwalk/reach.h>

enum { MODE_COUNT = RW_MODE_WALK + 1 };
extern const char *const MODE_NAMES[MODE_COUNT];

enum { TICKS_PER_SECOND = 120 };
static const double TICK = 1.0 / TICKS_PER_SECOND;

static const double RUN_FACTOR = 2;
static const double CROUCHED_SHARE = 0.55; // of its height

typedef enum { BODY_PERSON, BODY_WHEELCHAIR, BODY_PLAYER, BODY_COUNT } body_kind;
extern const char *const BODY_NAMES[BODY_COUNT];

// Each number is NaN for the kind's own.
typedef struct {
    body_kind kind;
    double radius, height, step_height, max_slope;
    double jump_height, gravity;
    bool is_in_quake_map; // whose stairs are steeper than any building's
} body_options;

body_options default_body(void);
rw_settings body_settings(body_options body, rw_mode mode);

static inline double standing_height(body_options body)
{
    return body_settings(body, RW_MODE_WALK).height;
}

// `speed` is that of a walk.
rw_reach_settings reach_settings(body_options body, double speed);

#endif
