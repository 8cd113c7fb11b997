// A curved face: the part of a surface that lies within some loops.
//
// Every kind of surface is first sampled into a grid. A point's place in that grid, counted in cells, then serves as
// its surface coordinates, in which a cell's width is just what the surface's bending allows a facet.
#ifndef IMPORT_SOLID_PATCH_H
#define IMPORT_SOLID_PATCH_H

#include "path.h"
#include "solid.h"

// The surface's normal is its u direction crossed with its v. One that closes on itself repeats its first row.
// `nodes` is null if it could not be made; `free(grid.nodes)` ends it.
typedef struct {
    rw_vec3 *nodes;
    size_t count[2];
} surface_grid;

bool grid_create(surface_grid *grid, size_t along_u, size_t along_v);

static inline rw_vec3 *grid_node(const surface_grid *grid, size_t u, size_t v)
{
    return &grid->nodes[v * grid->count[0] + u];
}

// The path is u, and v runs from the one shift to the other.
void grid_from_extrusion(surface_grid *grid, const path *curve, rw_vec3 from, rw_vec3 to);

// A full turn is u, and the path is v.
void grid_from_revolution(surface_grid *grid, const path *curve, rw_vec3 point, rw_vec3 axis, fineness fine);

// The loops keep their points exactly, so neighbouring faces meet. They do not repeat their first. The face is on their
// left, as seen from its front, which is the surface's unless `is_reversed`. With no loops it is the whole surface.
void solid_add_patch(solid *self, const surface_grid *grid, const path *loops, size_t count, bool is_reversed,
                     fineness fine);

#endif
