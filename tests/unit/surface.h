// What geometry says of a set of triangles, worked out the slow and plain way.
#ifndef TESTS_SURFACE_H
#define TESTS_SURFACE_H

#include "model/triangulate.h"

typedef struct {
    double volume, area;
    double open_length; // of the edges that are run along more one way than the other: cracks, films and T-junctions
} surface_facts;

surface_facts measure_surface(const rw_vec3 *points, const triangle *triangles, size_t count);

#endif
