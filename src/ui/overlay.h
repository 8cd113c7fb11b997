// The collision overlay: each nearby face's X, Y and Z flags, the flagged boxes, and what blocked.
#ifndef UI_OVERLAY_H
#define UI_OVERLAY_H

#include "canvas.h"
#include "model/collider.h"
#include "render/camera.h"
#include "sim/player.h"

typedef struct {
    const model *source;
    const collider *colliders; // by collider_kind
    const player *visitor;
    double step_seconds, frame_seconds;
} overlay_facts;

void overlay_draw(canvas *sheet, const projection *lens, const overlay_facts *facts);

#endif
