#include "surface.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    rw_vec3 low, high; // the ends, in the order of their bytes
    int64_t way;
} edge;

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(edge, way));
}

static edge edge_between(rw_vec3 from, rw_vec3 to)
{
    // Adding zero makes one number of 0 and -0.
    const edge ahead = {v3_add(from, v3(0, 0, 0)), v3_add(to, v3(0, 0, 0)), 1};
    const edge back = {ahead.high, ahead.low, -1};
    const int order = compare_edges(&ahead, &back);
    return order == 0 ? (edge){0} : order < 0 ? ahead : back;
}

surface_facts measure_surface(const rw_vec3 *points, const triangle *triangles, size_t count)
{
    surface_facts facts = {0};
    edge *edges = calloc(3 * count + 1, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corner = triangles[i].corner;
        const rw_vec3 corners[3] = {points[corner[0]], points[corner[1]], points[corner[2]]};
        facts.area += v3_length(area_normal(corners)) / 2;
        facts.volume += v3_dot(area_normal(corners), v3_sub(corners[0], points[0])) / 6;
        for (size_t k = 0; k < 3; k++) {
            edges[3 * i + k] = edge_between(corners[k], corners[(k + 1) % 3]);
        }
    }
    qsort(edges, 3 * count, sizeof *edges, compare_edges);
    int64_t balance = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        balance += edges[i].way;
        if (i + 1 == 3 * count || compare_edges(&edges[i], &edges[i + 1]) != 0) {
            facts.open_length += balance == 0 ? 0 : v3_distance(edges[i].low, edges[i].high);
            balance = 0;
        }
    }
    free(edges);
    return facts;
}
