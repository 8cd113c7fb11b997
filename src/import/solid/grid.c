// The surfaces that a curve sweeps, sampled.
#include "patch.h"

bool grid_create(surface_grid *grid, size_t along_u, size_t along_v)
{
    enum { MAX_NODES = 100000 };
    const bool is_allowed = along_u >= 2 && along_v >= 2 && (uint64_t)along_u * along_v <= MAX_NODES;
    *grid = (surface_grid){is_allowed ? calloc(along_u * along_v, sizeof(rw_vec3)) : NULL, {along_u, along_v}};
    return grid->nodes != NULL;
}

void grid_from_extrusion(surface_grid *grid, const path *curve, rw_vec3 from, rw_vec3 to)
{
    if (curve->is_spoilt || !grid_create(grid, curve->points.count, 2)) {
        return;
    }
    for (size_t u = 0; u < curve->points.count; u++) {
        *grid_node(grid, u, 0) = v3_add(curve->points.at[u].at, from);
        *grid_node(grid, u, 1) = v3_add(curve->points.at[u].at, to);
    }
}

void grid_from_revolution(surface_grid *grid, const path *curve, rw_vec3 point, rw_vec3 axis, fineness fine)
{
    double radius = 0;
    for (size_t v = 0; v < curve->points.count; v++) {
        radius = greater(radius, v3_length(v3_cross(v3_sub(curve->points.at[v].at, point), axis)));
    }
    const size_t pieces = arc_pieces(fine, radius, 2 * PI);
    if (curve->is_spoilt || !grid_create(grid, pieces + 1, curve->points.count)) {
        return;
    }
    for (size_t u = 0; u <= pieces; u++) {
        const transform turn = transform_about(point, axis, 2 * PI * (double)(u % pieces) / (double)pieces);
        for (size_t v = 0; v < curve->points.count; v++) {
            *grid_node(grid, u, v) = transform_point(&turn, curve->points.at[v].at);
        }
    }
}
