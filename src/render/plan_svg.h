// Writes a floor plan as SVG, to scale.
#ifndef RENDER_PLAN_SVG_H
#define RENDER_PLAN_SVG_H

#include "plan.h"

#include <stdio.h>

typedef LIST(rw_vec3) trail;

// One unit is a metre. The parts of the trail of feet that are on other storeys are faint;
// a point with a NaN for x breaks the line.
void plan_write_svg(FILE *file, const floor_plan *plan, const scene *model, const char *title, const trail *walked,
                    viewpoint walker);

#endif
