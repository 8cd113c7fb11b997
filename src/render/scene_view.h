// A scene on the graphics card, and the drawing of it under a sky.
#ifndef RENDER_SCENE_VIEW_H
#define RENDER_SCENE_VIEW_H

#include "batches.h"
#include "camera.h"

typedef struct scene_view scene_view;

// Takes the batches, and frees the scene's geometry and pixels once the card has them: its names and bounds remain.
// Null when out of memory.
scene_view *scene_view_create(scene *model, batches *sorted);

// Takes null.
void scene_view_destroy(scene_view *view);

// Covers the whole of the current target, whose depth must be clear.
void scene_view_draw(scene_view *view, const projection *lens);

#endif
