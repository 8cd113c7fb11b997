// Puts a picture together: the scene, then the plan, overlay, help and status line over it.
#ifndef APP_FRAME_H
#define APP_FRAME_H

#include "live_plan.h"
#include "render/scene_view.h"
#include "run.h"

// Zeroed, it has no scene yet.
typedef struct {
    target picture;
    canvas sheet;
    scene_view *view;
    live_plan plan;
} painter;

typedef struct {
    pixel_size size;
    bool is_16_bit;
    double scale;           // of the display
    double share;           // of the way from the tick before to the last
    bool is_bare;           // without the status line and the small plan
    const char *message;    // may be null
    const rw_vec2 *pointer; // in pixels; may be null
    double step_seconds, frame_seconds;
} frame_request;

// Puts the level on the graphics card in place of the last. Says why if it fails, and then keeps the last.
bool painter_load(painter *art, level *place);

// Before a level is loaded, draws only the message. Says why if it fails.
bool painter_draw(painter *art, const run *walk, const frame_request *request);

void painter_destroy(painter *art);

#endif
