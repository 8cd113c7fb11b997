// The path that the feet have taken, for drawing on a plan.
#ifndef ANALYSIS_TRAIL_H
#define ANALYSIS_TRAIL_H

#include "base/list.h"
#include "base/vec.h"

typedef struct {
    rw_vec3 feet;
    bool is_leap; // the body did not walk here from the point before
} trail_point;

// Zeroed, it is empty; `free(path.at)` ends it.
typedef LIST(trail_point) trail;

// False when out of memory.
bool trail_extend(trail *path, trail_point next);

#endif
