#include "seams.h"

typedef struct {
    const rw_vec3 *points;
    uint32_t *first, *next; // chains of points, by a hash of their cell
    size_t mask;
    double tolerance;
} point_grid;

// Cells are far larger than the tolerance, so a search seldom has to look in more than one. They are offset so that
// round numbers are not on their borders.
static int64_t cell_of(const point_grid *grid, double coordinate)
{
    return (int64_t)floor(clamped(coordinate / (32 * grid->tolerance) + 0.37, -1e18, 1e18));
}

static uint32_t *chain_of(const point_grid *grid, int64_t x, int64_t y, int64_t z)
{
    const uint64_t hash =
        (uint64_t)x * 0x9E3779B97F4A7C15u + (uint64_t)y * 0xC2B2AE3D27D4EB4Fu + (uint64_t)z * 0x165667B19E3779F9u;
    return &grid->first[(hash >> 32) & grid->mask];
}

static uint32_t find_in_chain(const point_grid *grid, uint32_t first, rw_vec3 point)
{
    uint32_t other = first;
    while (other != NONE && !v3_within(v3_sub(grid->points[other], point), grid->tolerance)) {
        other = grid->next[other];
    }
    return other;
}

static uint32_t find_near(const point_grid *grid, rw_vec3 point)
{
    const rw_box reach = box_grown((rw_box){point, point}, grid->tolerance);
    const int64_t low[3] = {cell_of(grid, reach.min.x), cell_of(grid, reach.min.y), cell_of(grid, reach.min.z)};
    const int64_t high[3] = {cell_of(grid, reach.max.x), cell_of(grid, reach.max.y), cell_of(grid, reach.max.z)};
    uint32_t found = NONE;
    for (int corner = 0; corner < 8 && found == NONE; corner++) {
        const bool repeats = ((corner & 1) && low[0] == high[0]) || ((corner & 2) && low[1] == high[1]) ||
                             ((corner & 4) && low[2] == high[2]);
        if (!repeats) {
            const uint32_t *chain = chain_of(grid, corner & 1 ? high[0] : low[0], corner & 2 ? high[1] : low[1],
                                             corner & 4 ? high[2] : low[2]);
            found = find_in_chain(grid, *chain, point);
        }
    }
    return found;
}

uint32_t *find_same_points(const rw_vec3 *points, size_t count, double tolerance)
{
    point_grid grid = {.points = points, .mask = 15, .tolerance = tolerance};
    while (grid.mask < count) {
        grid.mask = 2 * grid.mask + 1;
    }
    grid.first = list_of_none(grid.mask + 1 + count);
    uint32_t *same = grid.first ? list_of_none(count) : NULL;
    for (uint32_t i = 0; same && i < count; i++) {
        grid.next = grid.first + grid.mask + 1;
        same[i] = find_near(&grid, points[i]);
        if (same[i] == NONE) {
            uint32_t *chain =
                chain_of(&grid, cell_of(&grid, points[i].x), cell_of(&grid, points[i].y), cell_of(&grid, points[i].z));
            grid.next[i] = *chain;
            *chain = same[i] = i;
        }
    }
    free(grid.first);
    return same;
}

void solid_weld(solid *self, double tolerance)
{
    uint32_t *same = find_same_points(self->points.at, self->points.count, tolerance);
    self->is_spoilt |= !same;
    size_t kept = 0;
    for (size_t i = 0; same && i < self->facets.count; i++) {
        facet face = self->facets.at[i];
        uint32_t *c = face.corner;
        for (int k = 0; k < 3; k++) {
            c[k] = same[c[k]];
        }
        if (c[0] != c[1] && c[1] != c[2] && c[2] != c[0]) {
            self->facets.at[kept++] = face;
        }
    }
    self->facets.count = kept;
    free(same);
}

typedef struct {
    double key;
    uint32_t point;
} keyed_point;

static int by_key(const void *left, const void *right)
{
    const keyed_point *a = left;
    const keyed_point *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return a->point < b->point ? -1 : 1;
}

// The points are sorted along a slanted line, since many share each of x, y and z. Only those that are between an
// edge's ends in that order can be on it.
typedef struct {
    solid *made;
    LIST(keyed_point) sorted, on_edge;
    double tolerance;
} mender;

static double slant_key(rw_vec3 point)
{
    return v3_dot(point, v3(0.6337, 0.5483, 0.5457));
}

static size_t first_at_or_after(const mender *mend, double key)
{
    size_t low = 0;
    for (size_t high = mend->sorted.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (mend->sorted.at[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Adds the corner `from`, and every point on the way to `to`.
static void add_edge(mender *mend, uint32_t from, uint32_t to)
{
    const rw_vec3 *points = mend->made->points.at;
    const rw_vec3 a = points[from];
    const rw_vec3 b = points[to];
    const rw_box reach = box_grown(box_with((rw_box){a, a}, b), mend->tolerance);
    const double last_key = greater(slant_key(a), slant_key(b)) + mend->tolerance;
    mend->on_edge.count = 0;
    for (size_t i = first_at_or_after(mend, lesser(slant_key(a), slant_key(b)) - mend->tolerance);
         i < mend->sorted.count && mend->sorted.at[i].key <= last_key; i++) {
        const uint32_t number = mend->sorted.at[i].point;
        const rw_vec3 point = points[number];
        if (number == from || number == to || !boxes_touch(reach, (rw_box){point, point})) {
            continue;
        }
        const double share = segment_share(a, b, point);
        if (share > 0 && share < 1 && v3_distance(v3_between(a, b, share), point) <= mend->tolerance) {
            mend->made->is_spoilt |= !list_add(&mend->on_edge, (keyed_point){share, number});
        }
    }
    if (mend->on_edge.count > 1) {
        qsort(mend->on_edge.at, mend->on_edge.count, sizeof *mend->on_edge.at, by_key);
    }
    solid_add_corner(mend->made, from);
    for (size_t i = 0; i < mend->on_edge.count; i++) {
        solid_add_corner(mend->made, mend->on_edge.at[i].point);
    }
}

void solid_add_mended(solid *self, const rw_vec3 *points, size_t point_count, const point_run *polygons, size_t count,
                      double tolerance)
{
    mender mend = {.made = self, .tolerance = tolerance};
    uint32_t *numbers = find_same_points(points, point_count, tolerance);
    self->is_spoilt |= !numbers;
    for (uint32_t i = 0; !self->is_spoilt && i < point_count; i++) {
        if (numbers[i] == i) {
            numbers[i] = solid_add_point(self, points[i]);
            self->is_spoilt |= !list_add(&mend.sorted, (keyed_point){slant_key(points[i]), numbers[i]});
        } else {
            numbers[i] = numbers[numbers[i]];
        }
    }
    if (mend.sorted.count > 1) {
        qsort(mend.sorted.at, mend.sorted.count, sizeof *mend.sorted.at, by_key);
    }
    for (size_t p = 0; numbers && !self->is_spoilt && p < count; p++) {
        const uint32_t *corners = numbers + polygons[p].first;
        for (size_t i = 0; i < polygons[p].count; i++) {
            add_edge(&mend, corners[i], corners[(i + 1) % polygons[p].count]);
        }
        self->paint = polygons[p].paint;
        solid_end_loop(self, false);
        solid_end_face(self, polygons[p].is_curved);
    }
    free(numbers);
    free(mend.sorted.at);
    free(mend.on_edge.at);
}
