// Puts a picture together: the model, and the panels over it.
#ifndef APP_PAINTER_H
#define APP_PAINTER_H

#include "preparation.h"
#include "render/marks.h"
#include "render/target.h"
#include "ui/hud.h"

// Zeroed, it has no model yet.
typedef struct {
    target picture;
    canvas sheet;
    go_list_layout list;
    model_view *view;
    marks survey_marks;
    bool has_marks; // of the survey that the panels show
} painter;

typedef struct {
    pixel_size size;
    bool is_16_bit;
    double zoom; // of text and lines
    double fov;
    double share;                 // of the way from the tick before to the last
    bool is_moving;               // so a software driver may show less
    bool is_bare;                 // without the status line and the small plan
    const viewpoint *view;        // in place of the player's; may be null
    const pointer_input *pointer; // may be null
    double step_seconds, frame_seconds;
} picture_request;

// Puts the scene on the graphics card in place of the last. Says why if it fails, and then keeps the last.
bool painter_load(painter *self, scene *opened, drawing_data *data);

// With no scene, draws only the panels. Says why if it fails.
bool painter_draw(painter *self, const scene *open, const hud *panels, const picture_request *request);

// Needs the OpenGL context, if it has ever drawn or loaded.
void painter_destroy(painter *self);

#endif
