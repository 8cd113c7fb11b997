/// Circle and polygon tests in the plane, each built from the ones above it. Pure functions.
/// Touching counts as a hit. There is no tolerance, so the unit does not matter. A NaN hits nothing.
#ifndef ROOMWALK_SHAPES2D_H
#define ROOMWALK_SHAPES2D_H

#include "base.h"

typedef struct rw_vec2 {
    double x, y;
} rw_vec2;

typedef struct rw_circle {
    rw_vec2 centre;
    double radius;
} rw_circle;

/// Convex or not, in either winding; the last point joins the first. Points may repeat, and there may be under three.
typedef struct rw_polygon {
    const rw_vec2 *points;
    size_t count;
} rw_polygon;

RW_API bool rw_point_in_circle(rw_vec2 point, rw_circle circle);

/// The ends `a` and `b` may coincide.
RW_API bool rw_point_on_segment(rw_vec2 point, rw_vec2 a, rw_vec2 b);

/// Hit or not, sets `closest`, which may be null, to the segment's point nearest the centre.
RW_API bool rw_segment_hits_circle(rw_vec2 a, rw_vec2 b, rw_circle circle, rw_vec2 *closest);

/// By the even-odd rule. A point on an edge is inside.
RW_API bool rw_point_in_polygon(rw_vec2 point, rw_polygon polygon);

/// Whether the circle touches an edge. Misses a circle that lies wholly inside.
RW_API bool rw_polygon_edge_hits_circle(rw_polygon polygon, rw_circle circle);

/// Whether the circle touches an edge or has its centre inside.
RW_API bool rw_polygon_hits_circle(rw_polygon polygon, rw_circle circle);

#endif
