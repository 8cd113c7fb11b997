// Holes are joined from right to left, each by its rightmost corner and to a corner further right. So no slit can
// cross a hole that is still to come, and each need only be tried against the outline so far.
#include "holes.h"

typedef struct {
    uint32_t *corners;
    size_t count, rightmost;
    double right;
} hole;

typedef struct {
    const rw_vec3 *points;
    transform plane; // from the points to the face's own x and y
    uint32_t *outline;
    size_t count;
} joiner;

static rw_vec3 flat(const joiner *join, uint32_t point)
{
    return transform_point(&join->plane, join->points[point]);
}

// Positive if the way from `a` through `b` to `c` turns left.
static double turn(rw_vec3 a, rw_vec3 b, rw_vec3 c)
{
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

// A corner that is in the outline twice, at the end of a slit, opens towards the point only once.
static bool opens_towards(const joiner *join, size_t corner, rw_vec3 point)
{
    const rw_vec3 before = flat(join, join->outline[(corner + join->count - 1) % join->count]);
    const rw_vec3 at = flat(join, join->outline[corner]);
    const rw_vec3 after = flat(join, join->outline[(corner + 1) % join->count]);
    const bool is_left_of_first = turn(before, at, point) >= 0;
    const bool is_left_of_second = turn(at, after, point) >= 0;
    return turn(before, at, after) > 0 ? is_left_of_first && is_left_of_second : is_left_of_first || is_left_of_second;
}

static bool crosses_outline(const joiner *join, rw_vec3 from, rw_vec3 to)
{
    rw_vec3 a = flat(join, join->outline[join->count - 1]);
    for (size_t i = 0; i < join->count; i++) {
        const rw_vec3 b = flat(join, join->outline[i]);
        if (turn(from, to, a) * turn(from, to, b) < 0 && turn(a, b, from) * turn(a, b, to) < 0) {
            return true;
        }
        a = b;
    }
    return false;
}

// The nearest corner that can be seen from the point. If none of the nearest few can, the hole is not within the
// outline, and the answer is `count`.
static size_t find_visible(const joiner *join, rw_vec3 from, rw_vec3 hole_side)
{
    enum { MAX_TRIES = 200 };
    double tried = -1;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        size_t nearest = join->count;
        double least = HUGE_VAL;
        for (size_t i = 0; i < join->count; i++) {
            const rw_vec3 corner = flat(join, join->outline[i]);
            const double square = v3_square(v3_sub(corner, from));
            if (corner.x >= from.x && square > tried && square < least &&
                opens_towards(join, i, square > 0 ? from : hole_side)) {
                least = square;
                nearest = i;
            }
        }
        if (nearest == join->count || !crosses_outline(join, from, flat(join, join->outline[nearest]))) {
            return nearest;
        }
        tried = least;
    }
    return join->count;
}

static void join_hole(joiner *join, const hole *next)
{
    const size_t at = find_visible(join, flat(join, next->corners[next->rightmost]),
                                   flat(join, next->corners[(next->rightmost + 1) % next->count]));
    if (at == join->count) {
        return;
    }
    // Out along the slit, once round the hole, and back.
    memmove(join->outline + at + next->count + 2, join->outline + at, (join->count - at) * sizeof *join->outline);
    for (size_t i = 0; i <= next->count; i++) {
        join->outline[at + 1 + i] = next->corners[(next->rightmost + i) % next->count];
    }
    join->count += next->count + 2;
}

static void prepare_hole(const joiner *join, hole *loop)
{
    if (transform_direction(&join->plane, polygon_normal(join->points, loop->corners, loop->count)).z > 0) {
        reverse_numbers(loop->corners, loop->count);
    }
    loop->right = -HUGE_VAL;
    for (size_t i = 0; i < loop->count; i++) {
        if (flat(join, loop->corners[i]).x > loop->right) {
            loop->right = flat(join, loop->corners[i]).x;
            loop->rightmost = i;
        }
    }
}

static bool outline_holds(const joiner *join, rw_vec3 point)
{
    bool is_inside = false;
    for (size_t i = 0; i < join->count; i++) {
        const rw_vec3 a = flat(join, join->outline[(i + join->count - 1) % join->count]);
        const rw_vec3 b = flat(join, join->outline[i]);
        is_inside ^= (a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0) == (b.y > a.y);
    }
    return is_inside;
}

// A hole may have every corner on the outline, so points between its corners are tried.
static bool is_island(const joiner *join, const hole *loop)
{
    for (size_t i = 0; i < loop->count; i++) {
        const rw_vec3 beyond = v3_between(flat(join, loop->corners[(i + 1) % loop->count]),
                                          flat(join, loop->corners[(i + 2) % loop->count]), 0.5);
        if (outline_holds(join, v3_between(flat(join, loop->corners[i]), beyond, 0.5))) {
            return false;
        }
    }
    return true;
}

static int rightmost_first(const void *left, const void *right)
{
    const hole *a = left;
    const hole *b = right;
    if (a->right != b->right) {
        return a->right > b->right ? -1 : 1;
    }
    return a->corners < b->corners ? -1 : 1;
}

// Puts the largest first, and returns its normal.
static rw_vec3 list_loops(const solid *self, hole *loops)
{
    rw_vec3 largest = {0, 0, 0};
    for (size_t i = 0, first = 0; i < self->loop_ends.count; first = self->loop_ends.at[i++]) {
        const hole loop = {.corners = self->corners.at + first, .count = self->loop_ends.at[i] - first};
        const rw_vec3 normal = polygon_normal(self->points.at, loop.corners, loop.count);
        loops[i] = loop;
        if (v3_square(normal) > v3_square(largest)) {
            largest = normal;
            loops[i] = loops[0];
            loops[0] = loop;
        }
    }
    return largest;
}

bool join_holes(solid *self, solid *islands)
{
    const size_t loop_count = self->loop_ends.count;
    const size_t capacity = self->corners.count + 2 * loop_count;
    hole *loops = calloc(loop_count, sizeof *loops);
    joiner join = {.points = self->points.at, .outline = malloc(capacity * sizeof *join.outline)};
    if (!loops || !join.outline) {
        free(loops);
        free(join.outline);
        return false;
    }
    const rw_vec3 normal = list_loops(self, loops);
    // An odd direction for x, so that the corners of a regular face are not level with each other.
    const transform frame = transform_frame(self->points.at[self->corners.at[0]], normal, v3(0.8527, 0.4131, 0.3197));
    join.plane = transform_undone(&frame);
    for (; join.count < loops[0].count; join.count++) {
        join.outline[join.count] = loops[0].corners[join.count];
    }
    size_t kept = 1;
    for (size_t i = 1; i < loop_count; i++) {
        if (!is_island(&join, &loops[i])) {
            prepare_hole(&join, &loops[i]);
            loops[kept++] = loops[i];
            continue;
        }
        for (size_t k = 0; k < loops[i].count; k++) {
            solid_add_corner(islands, loops[i].corners[k]);
        }
        solid_end_loop(islands, false);
    }
    qsort(loops + 1, kept - 1, sizeof *loops, rightmost_first);
    for (size_t i = 1; i < kept; i++) {
        join_hole(&join, &loops[i]);
    }
    free(loops);
    free(self->corners.at);
    self->corners.at = join.outline;
    self->corners.count = join.count;
    self->corners.capacity = capacity;
    return !islands->is_spoilt;
}
