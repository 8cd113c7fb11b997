// Clips ears: corners that turn the polygon's way and whose triangle holds no other corner.
#include "triangulate.h"

typedef struct {
    const rw_vec3 *points;
    uint32_t *corners;
    size_t count;
    rw_vec3 normal;
} ring;

static rw_vec3 corner_of(const ring *polygon, size_t i)
{
    return polygon->points[polygon->corners[i < polygon->count ? i : i - polygon->count]];
}

static double turn(const ring *polygon, rw_vec3 a, rw_vec3 b, rw_vec3 c)
{
    return v3_dot(v3_cross(v3_sub(b, a), v3_sub(c, b)), polygon->normal);
}

// At the corner after `i`.
static double turn_after(const ring *polygon, size_t i)
{
    return turn(polygon, corner_of(polygon, i), corner_of(polygon, i + 1), corner_of(polygon, i + 2));
}

static bool is_same(rw_vec3 a, rw_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_ear_after(const ring *polygon, size_t i)
{
    const rw_vec3 a = corner_of(polygon, i);
    const rw_vec3 b = corner_of(polygon, i + 1);
    const rw_vec3 c = corner_of(polygon, i + 2);
    const double area = turn(polygon, a, b, c);
    for (size_t other = 0; area > 0 && other < polygon->count; other++) {
        // A corner is visited twice where a hole is joined to the outside by a slit.
        const rw_vec3 p = corner_of(polygon, other);
        if (turn(polygon, c, a, p) >= 0 && turn(polygon, a, b, p) >= 0 && turn(polygon, b, c, p) >= 0 &&
            !is_same(p, a) && !is_same(p, b) && !is_same(p, c)) {
            return false;
        }
    }
    return area >= 0;
}

static bool is_convex(const ring *polygon)
{
    for (size_t i = 0; i < polygon->count; i++) {
        if (turn_after(polygon, i) <= 0) {
            return false;
        }
    }
    return true;
}

// Returns where the next triangle goes.
static triangle *clip_ears(ring *polygon, triangle *next)
{
    // One that crosses itself runs out of ears, and what is left of it becomes a fan.
    for (size_t i = 0, misses = 0; polygon->count > 3 && misses < polygon->count; i = (i + 1) % polygon->count) {
        if (!is_ear_after(polygon, i)) {
            misses++;
            continue;
        }
        uint32_t *corners = polygon->corners;
        const size_t tip = (i + 1) % polygon->count;
        *next++ = (triangle){{corners[i], corners[tip], corners[(tip + 1) % polygon->count]}};
        memmove(corners + tip, corners + tip + 1, (--polygon->count - tip) * sizeof *corners);
        misses = 0;
        // Only the corners next to the tip can have become ears, so go back to them.
        i = (tip + 2 * polygon->count - 3) % polygon->count;
    }
    return next;
}

rw_vec3 polygon_normal(const rw_vec3 *points, const uint32_t *corners, size_t count)
{
    rw_vec3 normal = {0, 0, 0};
    for (size_t i = 1; i + 1 < count; i++) {
        normal =
            v3_add(normal, area_normal((rw_vec3[]){points[corners[0]], points[corners[i]], points[corners[i + 1]]}));
    }
    return normal;
}

void triangulate(const rw_vec3 *points, uint32_t *corners, size_t count, triangle *triangles)
{
    ring polygon = {points, corners, count, {0, 0, 0}};
    if (count > 3) {
        polygon.normal = polygon_normal(points, corners, count);
        if (!is_convex(&polygon)) {
            triangles = clip_ears(&polygon, triangles);
        }
    }
    for (size_t i = 2; i < polygon.count; i++) {
        *triangles++ = (triangle){{corners[0], corners[i - 1], corners[i]}};
    }
}
