// The floor plan of one storey, for the screen and for SVG.
#ifndef ANALYSIS_PLAN_H
#define ANALYSIS_PLAN_H

#include "base/pixels.h"
#include "base/viewpoint.h"

#include <roomwalk/section.h>

enum { LOW_CUTS = 7 };

// Zeroed, it is empty.
typedef struct {
    double floor;
    rw_section walls;         // cut at chest height
    rw_section low[LOW_CUTS]; // cuts below that, close enough together to catch every stair
    rectangle extent;         // of the walls, or of the model if there are none
} floor_plan;

// Cuts the storey of a body that is `height` tall and stands at `feet`. False when out of memory.
bool plan_create(const rw_world *world, rw_vec3 feet, double height, floor_plan *plan);
void plan_destroy(floor_plan *plan);

static inline size_t outline_edges(const rw_outline *outline)
{
    return outline->closed ? outline->shape.count : outline->shape.count - 1;
}

static inline rw_vec2 outline_point(const rw_outline *outline, size_t i)
{
    return outline->shape.points[i % outline->shape.count];
}

static inline rw_vec2 in_plan(rw_vec3 point)
{
    return (rw_vec2){point.x, point.z};
}

static inline rectangle rectangle_with(rectangle area, rw_vec2 point)
{
    return (rectangle){{lesser(area.min.x, point.x), lesser(area.min.y, point.y)},
                       {greater(area.max.x, point.x), greater(area.max.y, point.y)}};
}

#endif
