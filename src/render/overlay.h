// The collision overlay: each nearby face's X, Y and Z flags, the flagged boxes, and what blocked.
#ifndef RENDER_OVERLAY_H
#define RENDER_OVERLAY_H

#include "camera.h"
#include "canvas.h"

typedef struct {
    const scene *model;
    const rw_world *world;
    const rw_walker *walker;
    rw_vec3 move; // that the last tick asked for
    double step_seconds, frame_seconds;
} overlay_facts;

void overlay_draw(canvas *sheet, const projection *lens, const overlay_facts *facts);

#endif
