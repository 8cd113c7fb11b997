// Improves a flat triangulation by flipping edges until no triangle is needlessly thin, and adds points within it.
// Thin triangles would cut across a curved surface instead of following it.
#ifndef IMPORT_SOLID_DELAUNAY_H
#define IMPORT_SOLID_DELAUNAY_H

#include "solid.h"

// The solid's facets are in the XY plane and anticlockwise. Its outline stays as it is. Of `inner`, the points that are
// within it and at least `margin` from its outline are added, after its own.
void improve_triangles(solid *flat, const rw_vec3 *inner, size_t count, double margin);

#endif
