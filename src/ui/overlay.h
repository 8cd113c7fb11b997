// The collision overlay: each nearby face's X, Y and Z flags, the flagged boxes, and what blocked.
#ifndef UI_OVERLAY_H
#define UI_OVERLAY_H

#include "canvas.h"
#include "sim/scene.h"

typedef struct {
    const scene *shown;
    double step_seconds, frame_seconds;
} overlay_facts;

// Returns the area of its panel.
rectangle overlay_draw(canvas *sheet, rectangle space, const projection *lens, const overlay_facts *facts);

#endif
