// Closes a solid's seams: points that are nearly the same become one, and a point that lies on another face's edge
// becomes a corner of that face. Otherwise light, rays and floor plans leak through.
#ifndef IMPORT_SOLID_SEAMS_H
#define IMPORT_SOLID_SEAMS_H

#include "solid.h"

// For each point, the number of the first one within `tolerance` of it. The caller frees it. Null when out of memory.
uint32_t *find_same_points(const rw_vec3 *points, size_t count, double tolerance);

// Drops the facets that this leaves with no area.
void solid_weld(solid *self, double tolerance);

// A convex polygon, as a run of points.
typedef struct {
    uint32_t first, count;
    uint32_t paint;
    bool is_curved;
} point_run;

// Adds the polygons so that they meet edge to edge.
void solid_add_mended(solid *self, const rw_vec3 *points, size_t point_count, const point_run *polygons, size_t count,
                      double tolerance);

#endif
