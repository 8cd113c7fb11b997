// Cuts a flat polygon, concave or not, into triangles that are wound as it is.
#ifndef MODEL_TRIANGULATE_H
#define MODEL_TRIANGULATE_H

#include "geometry.h"

// The work grows with the square of this.
enum { MAX_POLYGON_CORNERS = 20000 };

// Twice as long as the polygon's area. `corners` are numbers of `points`.
rw_vec3 polygon_normal(const rw_vec3 *points, const uint32_t *corners, size_t count);

// Writes `count - 2` triangles, and overwrites the corners. A hole must have been joined to the outside by a slit.
void triangulate(const rw_vec3 *points, uint32_t *corners, size_t count, triangle *triangles);

#endif
