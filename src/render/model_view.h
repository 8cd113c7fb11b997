// A model on the graphics card, and the drawing of it under a sky.
#ifndef RENDER_MODEL_VIEW_H
#define RENDER_MODEL_VIEW_H

#include "analysis/opening/ground.h"
#include "batches.h"
#include "camera.h"
#include "model/texture.h"

// What the card is given. None of it needs OpenGL to make. Zeroed, it is empty.
typedef struct {
    draw_order order;
    texture *textures; // by image
    size_t texture_count;
} drawing_data;

void drawing_data_free(drawing_data *data);

typedef struct model_view model_view;

// Empties `data` piece by piece as the card takes it, and frees all of the geometry but its positions and triangles.
// The model must outlive it. Null when out of memory.
model_view *model_view_create(const model *source, geometry *merged, const ground *round, drawing_data *data);

// Takes null.
void model_view_destroy(model_view *view);

// Covers the whole of the current target, whose depth must be clear. The joints are a share of the way through
// their last tick.
void model_view_draw(model_view *view, const projection *lens, const figure *joints, double share);

#endif
