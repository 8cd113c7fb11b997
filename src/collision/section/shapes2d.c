#include "base/vec.h"

#include <roomwalk/shapes2d.h>

// Positive when `point` is to the left of the line from `a` to `b`.
static double side_of(rw_vec2 point, rw_vec2 a, rw_vec2 b)
{
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

bool rw_point_in_circle(rw_vec2 point, rw_circle circle)
{
    const double x = point.x - circle.centre.x;
    const double y = point.y - circle.centre.y;
    return circle.radius >= 0 && x * x + y * y <= circle.radius * circle.radius;
}

bool rw_point_on_segment(rw_vec2 point, rw_vec2 a, rw_vec2 b)
{
    return side_of(point, a, b) == 0 && within(point.x, lesser(a.x, b.x), greater(a.x, b.x)) &&
           within(point.y, lesser(a.y, b.y), greater(a.y, b.y));
}

bool rw_segment_hits_circle(rw_vec2 a, rw_vec2 b, rw_circle circle, rw_vec2 *closest)
{
    const rw_vec2 edge = {b.x - a.x, b.y - a.y};
    const double square = edge.x * edge.x + edge.y * edge.y;
    const double along = (circle.centre.x - a.x) * edge.x + (circle.centre.y - a.y) * edge.y;
    if (along <= 0 || along >= square) {
        const rw_vec2 end = along <= 0 ? a : b;
        if (closest) {
            *closest = end;
        }
        return rw_point_in_circle(end, circle);
    }
    if (closest) {
        *closest = (rw_vec2){a.x + edge.x * along / square, a.y + edge.y * along / square};
    }
    // Without the division, so that a circle that exactly touches is not lost to its rounding.
    const double side = side_of(circle.centre, a, b);
    return circle.radius >= 0 && side * side <= circle.radius * circle.radius * square;
}

bool rw_point_in_polygon(rw_vec2 point, rw_polygon polygon)
{
    bool inside = false;
    for (size_t i = 0, last = polygon.count - 1; i < polygon.count; last = i++) {
        const rw_vec2 a = polygon.points[last];
        const rw_vec2 b = polygon.points[i];
        if (rw_point_on_segment(point, a, b)) {
            return true;
        }
        // An edge owns its lower end only, so a vertex level with the point is counted once or not at all.
        if ((a.y > point.y) != (b.y > point.y)) {
            inside ^= b.y > a.y ? side_of(point, a, b) > 0 : side_of(point, b, a) > 0;
        }
    }
    return inside;
}

bool rw_polygon_edge_hits_circle(rw_polygon polygon, rw_circle circle)
{
    for (size_t i = 0, last = polygon.count - 1; i < polygon.count; last = i++) {
        if (rw_segment_hits_circle(polygon.points[last], polygon.points[i], circle, NULL)) {
            return true;
        }
    }
    return false;
}

bool rw_polygon_hits_circle(rw_polygon polygon, rw_circle circle)
{
    return rw_polygon_edge_hits_circle(polygon, circle) ||
           (circle.radius >= 0 && rw_point_in_polygon(circle.centre, polygon));
}
