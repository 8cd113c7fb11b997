// From the smallest up, each outline adopts those within it that have no parent yet, which a tree of boxes holds.
#include "nesting.h"
#include <stdlib.h>

// A few points of each are tested, since outlines that touch or cross would agree on one.
enum { PROBES = 4, FEW = 16 };

typedef struct {
    rw_vec2 point;
    uint32_t outline;
} probe;

typedef struct {
    const rw_outline *outlines;
    rw_box *boxes;
    uint32_t *parents;
    uint32_t outer;
    probe *probes;
    size_t probe_count;
} nesting;

static void add_probes(void *context, uint32_t inner)
{
    nesting *self = context;
    const rw_polygon shape = self->outlines[inner].shape;
    for (size_t i = 0; i < PROBES && box_holds(self->boxes[self->outer], self->boxes[inner]); i++) {
        self->probes[self->probe_count++] = (probe){shape.points[i * shape.count / PROBES], inner};
        self->parents[inner] = self->outer;
    }
}

static int lower_first(const void *left, const void *right)
{
    const double a = ((const probe *)left)->point.y;
    const double b = ((const probe *)right)->point.y;
    return (a > b) - (a < b);
}

// Between two heights, a polygon is the same without the points whose neighbours lie with them above or below.
static size_t keep_band(rw_polygon shape, double low, double high, rw_vec2 *kept)
{
    size_t count = 0;
    for (size_t i = 0; i < shape.count; i++) {
        const double before = shape.points[i == 0 ? shape.count - 1 : i - 1].y;
        const double after = shape.points[i + 1 == shape.count ? 0 : i + 1].y;
        if (greater(shape.points[i].y, greater(before, after)) >= low &&
            lesser(shape.points[i].y, lesser(before, after)) <= high) {
            kept[count++] = shape.points[i];
        }
    }
    return count;
}

// Takes the parent from each outline that has a probe outside. Many probes are in order of height, and are halved
// along with the polygon.
static bool test_probes(const nesting *self, rw_polygon shape, const probe *probes, size_t count)
{
    if (count <= FEW || shape.count <= FEW) {
        for (size_t i = 0; i < count; i++) {
            if (!rw_point_in_polygon(probes[i].point, shape)) {
                self->parents[probes[i].outline] = NO_NODE;
            }
        }
        return true;
    }
    rw_vec2 *kept = malloc(shape.count * sizeof *kept);
    bool has_memory = kept != NULL;
    for (int half = 0; has_memory && half < 2; half++) {
        const probe *first = half == 0 ? probes : probes + count / 2;
        const size_t size = half == 0 ? count / 2 : count - count / 2;
        has_memory = test_probes(
            self, (rw_polygon){kept, keep_band(shape, first->point.y, first[size - 1].point.y, kept)}, first, size);
    }
    free(kept);
    return has_memory;
}

static rw_box box_of(rw_polygon shape)
{
    rw_box box = NO_BOX;
    for (size_t i = 0; i < shape.count; i++) {
        box = box_with(box, v3(shape.points[i].x, 0, shape.points[i].y));
    }
    return box;
}

static bool adopt_within(nesting *self, box_tree *orphans)
{
    const rw_polygon shape = self->outlines[self->outer].shape;
    self->boxes[self->outer] = box_of(shape);
    self->parents[self->outer] = NO_NODE;
    self->probe_count = 0;
    rw_box_tree_search(orphans, &(box_probe){.box = self->boxes[self->outer]}, add_probes, self);
    qsort(self->probes, self->probe_count, sizeof *self->probes, lower_first);
    if (!test_probes(self, shape, self->probes, self->probe_count)) {
        return false;
    }
    for (size_t i = 0; i < self->probe_count; i++) {
        const uint32_t inner = self->probes[i].outline;
        if (self->parents[inner] != NO_NODE && !box_is_empty(self->boxes[inner])) {
            rw_box_tree_remove(orphans, inner);
            self->boxes[inner] = NO_BOX;
        }
    }
    rw_box_tree_add(orphans, self->outer, self->boxes[self->outer]);
    return true;
}

bool rw_find_parents(const rw_outline *outlines, uint32_t count, uint32_t *parents)
{
    box_tree orphans = EMPTY_BOX_TREE;
    nesting self = {outlines, malloc((count + 1) * sizeof(rw_box)),         NULL,
                    count,    malloc((count + 1) * sizeof(probe) * PROBES), 0};
    self.parents = parents;
    bool has_memory = self.boxes && self.probes && rw_box_tree_grow(&orphans, count + 1);
    while (has_memory && self.outer-- > 0) {
        has_memory = adopt_within(&self, &orphans);
    }
    free(orphans.nodes);
    free(self.boxes);
    free(self.probes);
    return has_memory;
}
