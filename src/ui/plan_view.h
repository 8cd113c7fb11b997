// Draws a floor plan: small in a corner, or large with the circle-and-polygon test under the pointer.
#ifndef UI_PLAN_VIEW_H
#define UI_PLAN_VIEW_H

#include "analysis/survey.h"
#include "canvas.h"
#include "plan_fill.h"

// Zeroed, it is empty.
typedef struct {
    floor_plan lines;
    plan_strips fills;
    rectangle *bounds; // by outline of the walls
    rectangle extent;  // the same for every storey
} drawn_plan;

// Which part of the plan is where on the canvas.
typedef struct {
    rectangle area; // in pixels
    rw_vec2 centre; // in the plan
    double pixels_per_metre;
} plan_window;

// Sets `bounds`. False when out of memory.
bool plan_bound_outlines(drawn_plan *plan);

plan_window plan_fitted(rectangle extent, pixel_size size);
rw_vec2 plan_pixel_of(plan_window window, rw_vec2 point);
rw_vec2 plan_point_at(plan_window window, rw_vec2 pixel);

typedef struct {
    rw_circle circle;
    bool checks_inside;
} plan_probe;

bool plan_probe_hits(const floor_plan *plan, plan_probe probe);

// The survey may be null.
void plan_draw_small(canvas *sheet, const drawn_plan *plan, const survey *shown, viewpoint walker, double body_height);

// The survey, the walker and the probe may be null.
void plan_draw_large(canvas *sheet, const drawn_plan *plan, const survey *shown, plan_window window,
                     const viewpoint *walker, const plan_probe *probe);

#endif
