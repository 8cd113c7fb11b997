// Writes a floor plan as SVG, to scale.
#ifndef ANALYSIS_PLAN_SVG_H
#define ANALYSIS_PLAN_SVG_H

#include "model/collider.h"
#include "plan.h"
#include "trail.h"

#include <stdio.h>

typedef struct {
    const floor_plan *plan;
    rectangle common_extent;
    const collider *cut; // what the plan was cut from
    const char *title;
    const trail *walked;     // the parts on other storeys are faint
    const viewpoint *walker; // may be null
    bool is_embedded;        // in HTML
    // Draws more, under the walls and then over them. It may be null.
    void (*decorate)(const void *context, FILE *file, bool is_over, double millimetre);
    const void *context;
} plan_sheet;

// One unit is a metre.
void plan_write_svg(FILE *file, const plan_sheet *sheet);

#endif
