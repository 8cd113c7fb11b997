// A surface laid out flat, as a map is of the globe: where its points go, where it wraps round, and where it has a
// pole. A place on it is (u, v, 0), in cells of its grid.
#ifndef IMPORT_SOLID_CHART_H
#define IMPORT_SOLID_CHART_H

#include "patch.h"

typedef struct {
    const surface_grid *grid;
    double size[2];     // in cells
    bool wraps[2];      // its two ends on that axis are one line
    bool is_pole[2][2]; // the low and the high end on that axis are a single point
    double tolerance;
} chart;

chart chart_of(const surface_grid *grid, fineness fine);

// On an axis that wraps, the place may be beyond the grid.
rw_vec3 chart_point(const chart *self, rw_vec3 place);

// The place of the surface's nearest point.
rw_vec3 chart_place(const chart *self, rw_vec3 point);

// The axis along which the point has no place of its own, because it is at a pole; or -1.
int chart_free_axis(const chart *self, rw_vec3 point);

static inline double *coordinate_of(rw_vec3 *place, int axis)
{
    return axis == 0 ? &place->x : &place->y;
}

#endif
