// The floor plan of one storey, as an architect draws it: a cut at chest height, and under that what is seen from
// above. It is a list of outlines, strokes and labels, which the screen and SVG each draw in their own way.
#ifndef ANALYSIS_PLAN_H
#define ANALYSIS_PLAN_H

#include "doors.h"
#include "places.h"
#include "plan_geometry.h"

// In the order in which they are drawn.
typedef enum { LAYER_BELOW, LAYER_VOIDS, LAYER_STAIRS, LAYER_DOORS, LAYER_COUNT } plan_layer;

typedef struct {
    rw_vec2 from, to;
} plan_stroke;

typedef enum { CUT_WALL, CUT_WINDOW, CUT_FITTING, CUT_TERRAIN } cut_kind;

typedef struct {
    rw_vec2 at;
    double width; // that there is room for, in metres; infinite for one that must always show
    char lines[2][PLACE_NAME_SIZE];
} plan_label;

// Zeroed, it is empty.
typedef struct {
    double floor;
    rw_section walls;
    uint8_t *kinds; // a cut_kind for each of those outlines
    LIST(plan_stroke) strokes[LAYER_COUNT];
    LIST(plan_label) labels;
    rectangle extent; // of the walls, or of the model if there are none
} floor_plan;

// What plans are made of.
typedef struct {
    const collider *solid;
    const places *named;
    const door_leaves *doors;
    rw_box focus;
    double body_height;
} plan_source;

// For a body that stands at `feet`. False when out of memory. Destroy it even then.
bool plan_create(const plan_source *source, rw_vec3 feet, floor_plan *plan);
void plan_destroy(floor_plan *plan);

// Round the walls of every storey, so that all have one scale. With only one storey it is empty.
rectangle plan_common_extent(const plan_source *source);

// The width is in fine lines.
static const struct {
    uint32_t colour;
    double width;
} PLAN_PENS[LAYER_COUNT] = {{0x7D848D, 1}, {0x7D848D, 1}, {0x1B2129, 1.3}, {0x1B2129, 2}};

// For scales: the least of 1, 2, 5, 10, 20 and so on that reaches the value.
double round_up(double value);

static inline bool plan_add_stroke(floor_plan *plan, plan_layer layer, rw_vec3 from, rw_vec3 to)
{
    return list_add(&plan->strokes[layer], (plan_stroke){in_plan(from), in_plan(to)});
}

// For plan_create: furniture, stairs and voids, between the cut and the storey below.
bool plan_add_view_below(const plan_source *source, double cut, floor_plan *plan);

#endif
