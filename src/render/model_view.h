// A model on the graphics card, and the drawing of it under a sky.
#ifndef RENDER_MODEL_VIEW_H
#define RENDER_MODEL_VIEW_H

#include "batches.h"
#include "camera.h"
#include "model/texture.h"
#include "occlusion.h"
#include "sim/scene.h"
#include "target.h"

// What the card is given. None of it needs OpenGL to make. Zeroed, it is empty.
typedef struct {
    draw_order order;
    texture *textures; // by image
    size_t texture_count;
} drawing_data;

void drawing_data_free(drawing_data *data);

typedef struct model_view model_view;

// Empties `data` piece by piece as the card takes it, and frees all of the geometry but its positions and triangles.
// The scene must outlive it. Null when out of memory.
model_view *model_view_create(scene *shown, drawing_data *data);

// After elements have been hidden or shown. False when out of memory, and then it may only be destroyed.
bool model_view_refresh(model_view *view);
// Takes null.
void model_view_destroy(model_view *view);

// Covers the whole of the current target, whose depth must be clear. What moves is a share of the way through
// its last tick.
void model_view_draw(model_view *view, const target *frame, const projection *lens, double share, bool is_moving);
// What the last picture is known to hide.
const occlusion *model_view_hiders(const model_view *view);
// Whether a moving picture goes without the sun and the soft shade, which a software driver cannot afford.
bool model_view_hurries(const model_view *view);

#endif
