// Groups points that chain together, so that one cause becomes one finding.
#ifndef ANALYSIS_CLUSTERS_H
#define ANALYSIS_CLUSTERS_H

#include "base/list.h"
#include "base/vec.h"

typedef struct {
    rw_vec3 at;
    uint32_t number; // the caller's own
    uint32_t group;
} cluster_point;

typedef LIST(cluster_point) cluster_points;

// Two points are neighbours within `distance` in plan and `height` in height. Afterwards each group stands together,
// and groups and the points in them are in order of `number`.
void cluster(cluster_points *points, double distance, double height);

// Where the group that starts at `first` ends.
size_t cluster_end(const cluster_points *points, size_t first);

// The point of that group that is nearest to the middle of them all.
const cluster_point *cluster_middle(const cluster_points *points, size_t first);

#endif
