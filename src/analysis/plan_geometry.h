// Points, outlines and rectangles in plan, where (x, y) is the world's (x, z).
#ifndef ANALYSIS_PLAN_GEOMETRY_H
#define ANALYSIS_PLAN_GEOMETRY_H

#include "base/pixels.h"
#include "base/viewpoint.h"
#include <roomwalk/section.h>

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

// The union of this with any rectangle is that rectangle.
static const rectangle NO_RECTANGLE = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};

static inline rectangle rectangle_union(rectangle a, rectangle b)
{
    return (rectangle){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                       {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}

static inline rectangle rectangle_with(rectangle area, rw_vec2 point)
{
    return rectangle_union(area, (rectangle){point, point});
}

#endif
