// A shape in the making, for formats that describe shapes instead of listing triangles. It is in doubles and in the
// file's units. Nothing here reports a failure: a solid that runs out of memory or passes a limit is spoilt, and stays
// so.
#ifndef IMPORT_SOLID_SOLID_H
#define IMPORT_SOLID_SOLID_H

#include "model/triangulate.h"

typedef struct {
    uint32_t corner[3];
    uint32_t paint; // the reader's own number for its colour
    bool is_curved; // it stands for a piece of a curved surface
} facet;

// Zeroed, it is empty.
typedef struct {
    LIST(rw_vec3) points;
    LIST(facet) facets;
    uint32_t paint; // for the facets that are added next
    bool is_spoilt;

    // The face that is being put together: its loops one after another, and where each ends.
    LIST(uint32_t) corners, loop_ends;
    LIST(triangle) scratch;
} solid;

// Points this near, in metres, are one point. Exporters round to a micrometre, and their errors add up.
static const double SAME_POINT = 1e-5;

void solid_free(solid *self);

// Returns its number.
uint32_t solid_add_point(solid *self, rw_vec3 point);
void solid_add_facet(solid *self, uint32_t a, uint32_t b, uint32_t c, bool is_curved);

// A flat face is one or more loops of corners. The largest is its outline, and gives its winding; those within it are
// holes, and those beside it are faces of their own.
void solid_add_corner(solid *self, uint32_t point);
void solid_end_loop(solid *self, bool is_reversed);
void solid_end_face(solid *self, bool is_curved);

static inline void solid_drop_face(solid *self)
{
    self->corners.count = self->loop_ends.count = 0;
}

// Adds a moved copy of another.
void solid_append(solid *self, const solid *other, const transform *move);

// Turns over the facets from `first` on.
void solid_flip(solid *self, size_t first);

// Of the facets from `first` on, which must be closed. It is negative if they face inward.
double solid_volume(const solid *self, size_t first);

rw_box solid_bounds(const solid *self);

static inline rw_vec3 facet_normal(const solid *self, const facet *face)
{
    const rw_vec3 *at = self->points.at;
    return area_normal((rw_vec3[]){at[face->corner[0]], at[face->corner[1]], at[face->corner[2]]});
}

#endif
