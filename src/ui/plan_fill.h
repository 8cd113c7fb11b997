// Cuts the solid outlines of a plan into level strips, since the canvas draws only triangles.
#ifndef UI_PLAN_FILL_H
#define UI_PLAN_FILL_H

#include "analysis/plan.h"

typedef struct {
    rw_vec2 corners[4];
    cut_kind kind;
} plan_strip;

typedef LIST(plan_strip) plan_strips;

// False when out of memory.
bool fill_walls(const floor_plan *plan, plan_strips *strips);

#endif
