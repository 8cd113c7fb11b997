#include "solid.h"
#include "holes.h"
#include "model/builder.h"

void solid_free(solid *self)
{
    free(self->points.at);
    free(self->facets.at);
    free(self->corners.at);
    free(self->loop_ends.at);
    free(self->scratch.at);
    *self = (solid){0};
}

uint32_t solid_add_point(solid *self, rw_vec3 point)
{
    self->is_spoilt = self->is_spoilt || self->points.count >= MAX_TRIANGLES ||
                      !v3_within(point, MAX_FILE_COORDINATE) || !list_add(&self->points, point);
    return (uint32_t)self->points.count - 1;
}

void solid_add_facet(solid *self, uint32_t a, uint32_t b, uint32_t c, bool is_curved)
{
    if (!self->is_spoilt && a != b && b != c && c != a) {
        self->is_spoilt =
            self->facets.count >= MAX_TRIANGLES || !list_add(&self->facets, (facet){{a, b, c}, self->paint, is_curved});
    }
}

static size_t loop_start(const solid *self)
{
    return self->loop_ends.count > 0 ? *list_last(&self->loop_ends) : 0;
}

void solid_add_corner(solid *self, uint32_t point)
{
    const bool repeats = self->corners.count > loop_start(self) && *list_last(&self->corners) == point;
    if (!self->is_spoilt && !repeats) {
        self->is_spoilt = self->corners.count >= MAX_POLYGON_CORNERS || !list_add(&self->corners, point);
    }
}

void solid_end_loop(solid *self, bool is_reversed)
{
    const size_t first = loop_start(self);
    if (self->corners.count > first + 1 && self->corners.at[first] == *list_last(&self->corners)) {
        self->corners.count--;
    }
    if (self->corners.count < first + 3) {
        self->corners.count = first;
        return;
    }
    if (is_reversed) {
        reverse_numbers(self->corners.at + first, self->corners.count - first);
    }
    self->is_spoilt |= !list_add(&self->loop_ends, (uint32_t)self->corners.count);
}

// Of the one loop that the unfinished face has by now.
static void add_triangles(solid *self, bool is_curved)
{
    const size_t count = self->corners.count;
    self->is_spoilt |= !list_reserve(&self->scratch, count);
    if (!self->is_spoilt && count >= 3) {
        triangulate(self->points.at, self->corners.at, count, self->scratch.at);
        for (const triangle *t = self->scratch.at; t < self->scratch.at + count - 2; t++) {
            solid_add_facet(self, t->corner[0], t->corner[1], t->corner[2], is_curved);
        }
    }
    solid_drop_face(self);
}

void solid_end_face(solid *self, bool is_curved)
{
    while (!self->is_spoilt && self->loop_ends.count > 1) {
        solid islands = {0};
        self->is_spoilt = !join_holes(self, &islands);
        add_triangles(self, is_curved);
        for (size_t loop = 0, i = 0; loop < islands.loop_ends.count; loop++) {
            for (; i < islands.loop_ends.at[loop]; i++) {
                solid_add_corner(self, islands.corners.at[i]);
            }
            solid_end_loop(self, false);
        }
        solid_free(&islands);
    }
    add_triangles(self, is_curved);
}

void solid_append(solid *self, const solid *other, const transform *move)
{
    const uint32_t first_point = (uint32_t)self->points.count;
    const size_t first_facet = self->facets.count;
    const uint32_t own_paint = self->paint;
    self->is_spoilt |= other->is_spoilt;
    for (size_t i = 0; i < other->points.count; i++) {
        solid_add_point(self, transform_point(move, other->points.at[i]));
    }
    for (size_t i = 0; i < other->facets.count; i++) {
        const facet *face = &other->facets.at[i];
        self->paint = face->paint;
        solid_add_facet(self, first_point + face->corner[0], first_point + face->corner[1],
                        first_point + face->corner[2], face->is_curved);
    }
    self->paint = own_paint;
    if (transform_mirrors(move)) {
        solid_flip(self, first_facet);
    }
}

void solid_flip(solid *self, size_t first)
{
    for (size_t i = first; i < self->facets.count; i++) {
        reverse_numbers(self->facets.at[i].corner, 3);
    }
}

double solid_volume(const solid *self, size_t first)
{
    double volume = 0;
    for (size_t i = first; i < self->facets.count; i++) {
        const facet *face = &self->facets.at[i];
        const rw_vec3 apex = self->points.at[self->facets.at[first].corner[0]];
        volume += v3_dot(facet_normal(self, face), v3_sub(self->points.at[face->corner[0]], apex)) / 6;
    }
    return volume;
}

rw_box solid_bounds(const solid *self)
{
    rw_box bounds = NO_BOX;
    for (size_t i = 0; i < self->points.count; i++) {
        bounds = box_with(bounds, self->points.at[i]);
    }
    return bounds;
}
