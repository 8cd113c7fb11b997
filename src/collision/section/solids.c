// Winding cannot be trusted and walls may be single sheets, so neither the sense of a loop nor the even-odd rule says
// what it holds. Its shape and its neighbours do.
#include "solids.h"
#include "nesting.h"

#include <stdlib.h>

// A region that is on average thinner than this is not a room. For a square that means a side of 2.5 m.
static const double THICKEST_WALL = 1.25;

typedef struct loop {
    rw_outline outline;
    struct loop *parent;
    bool is_repeat; // of its parent, as the two sides of a double face give
    size_t number;  // among the outlines that are kept
    double area, perimeter;
    double hole_area, hole_perimeter;
} loop;

static loop measure_loop(rw_outline outline)
{
    const rw_polygon shape = outline.shape;
    const rw_vec2 origin = shape.points[0];
    loop made = {.outline = outline};
    for (size_t i = 0, last = shape.count - 1; i < shape.count; last = i++) {
        const rw_vec2 a = shape.points[last];
        const rw_vec2 b = shape.points[i];
        made.area += ((a.x - origin.x) * (b.y - origin.y) - (b.x - origin.x) * (a.y - origin.y)) / 2;
        made.perimeter += sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
    }
    made.area = outline.closed ? fabs(made.area) : -1;
    return made;
}

static int larger_first(const void *left, const void *right)
{
    const loop *a = left;
    const loop *b = right;
    if (a->area != b->area) {
        return a->area > b->area ? -1 : 1;
    }
    return (a->outline.face > b->outline.face) - (a->outline.face < b->outline.face);
}

// The loops are in order of size, so a parent is settled before those within it.
static void adopt(loop *loops, const uint32_t *parents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        loop *self = &loops[i];
        self->parent = parents[i] == NO_NODE ? NULL : &loops[parents[i]];
        if (self->parent && self->parent->is_repeat) {
            self->parent = self->parent->parent;
        }
        self->is_repeat = self->parent && self->area > self->parent->area * (1 - 1e-6);
        if (self->parent && !self->is_repeat) {
            self->parent->hole_area += self->area;
            self->parent->hole_perimeter += self->perimeter;
            self->parent->outline.children++;
        }
    }
}

static bool is_solid(const loop *self)
{
    const loop *parent = self->parent;
    if (parent && parent->outline.solid) {
        return false;
    }
    const double area = self->area - self->hole_area;
    const bool is_thin = 2 * area < THICKEST_WALL * (self->perimeter + self->hole_perimeter);
    const bool is_island = parent && self->hole_area == 0;
    return is_thin || is_island || area < self->hole_area;
}

// Whether the point is in a loop, and in none of those inside it.
static bool holds(const rw_outline *outlines, size_t count, size_t which, rw_vec2 point)
{
    if (!rw_point_in_polygon(point, outlines[which].shape)) {
        return false;
    }
    for (size_t i = which + 1; i < count && outlines[i].closed; i++) {
        if (outlines[i].parent == which && rw_point_in_polygon(point, outlines[i].shape)) {
            return false;
        }
    }
    return true;
}

bool rw_find_solids(rw_outline *outlines, size_t *count, rw_vec2 viewpoint)
{
    loop *loops = malloc((*count + 1) * (sizeof(loop) + sizeof(uint32_t)));
    if (!loops) {
        return false;
    }
    size_t closed = 0;
    for (size_t i = 0; i < *count; i++) {
        loops[i] = measure_loop(outlines[i]);
        if (outlines[i].closed) {
            closed++;
        }
    }
    qsort(loops, *count, sizeof *loops, larger_first);
    for (size_t i = 0; i < closed; i++) {
        outlines[i] = loops[i].outline;
    }
    uint32_t *parents = (uint32_t *)(loops + *count);
    if (!rw_find_parents(outlines, (uint32_t)closed, parents)) {
        free(loops);
        return false;
    }
    adopt(loops, parents, closed);
    size_t kept = 0;
    for (loop *self = loops; self < loops + *count; self++) {
        self->number = kept;
        self->outline.parent = self->parent ? self->parent->number : RW_NO_OUTLINE;
        if (!self->is_repeat) {
            outlines[kept++] = self->outline;
        }
    }
    *count = kept;
    for (loop *self = loops; self < loops + closed; self++) {
        if (!self->is_repeat) {
            self->outline.solid = is_solid(self) && !holds(outlines, kept, self->number, viewpoint);
            outlines[self->number].solid = self->outline.solid;
        }
    }
    free(loops);
    return true;
}

size_t rw_section_solid_at(rw_section section, rw_vec2 point)
{
    for (size_t i = 0; i < section.count && section.outlines[i].closed; i++) {
        if (section.outlines[i].solid && holds(section.outlines, section.count, i, point)) {
            return i;
        }
    }
    return RW_NO_OUTLINE;
}
