#include "clusters.h"

static int by_x(const void *left, const void *right)
{
    const cluster_point *a = left;
    const cluster_point *b = right;
    return a->at.x > b->at.x || (a->at.x == b->at.x && a->number > b->number) ? 1 : -1;
}

static int by_group(const void *left, const void *right)
{
    const cluster_point *a = left;
    const cluster_point *b = right;
    return a->group > b->group || (a->group == b->group && a->number > b->number) ? 1 : -1;
}

static uint32_t root_of(cluster_point *at, uint32_t i)
{
    while (at[i].group != i) {
        i = at[i].group = at[at[i].group].group;
    }
    return i;
}

// The lower number stays the root.
static void join_groups(cluster_point *at, uint32_t a, uint32_t b)
{
    if (at[a].number < at[b].number) {
        at[b].group = a;
    } else {
        at[a].group = b;
    }
}

void cluster(cluster_points *points, double distance, double height)
{
    cluster_point *at = points->at;
    if (points->count == 0) {
        return;
    }
    qsort(at, points->count, sizeof *at, by_x);
    for (uint32_t i = 0; i < points->count; i++) {
        at[i].group = i;
        for (uint32_t k = i; k-- > 0 && at[i].at.x - at[k].at.x <= distance;) {
            const rw_vec3 apart = v3_sub(at[i].at, at[k].at);
            if (fabs(apart.y) <= height && v3_square(v3_horizontal(apart)) <= distance * distance) {
                join_groups(at, root_of(at, i), root_of(at, k));
            }
        }
    }
    for (uint32_t i = 0; i < points->count; i++) {
        at[i].group = root_of(at, i);
    }
    for (uint32_t i = 0; i < points->count; i++) {
        at[i].group = at[at[i].group].number;
    }
    qsort(at, points->count, sizeof *at, by_group);
}

size_t cluster_end(const cluster_points *points, size_t first)
{
    size_t end = first;
    while (end < points->count && points->at[end].group == points->at[first].group) {
        end++;
    }
    return end;
}

const cluster_point *cluster_middle(const cluster_points *points, size_t first)
{
    const size_t end = cluster_end(points, first);
    rw_vec3 middle = {0, 0, 0};
    for (size_t i = first; i < end; i++) {
        middle = v3_along(middle, points->at[i].at, 1.0 / (double)(end - first));
    }
    const cluster_point *best = &points->at[first];
    for (const cluster_point *next = best; next < points->at + end; next++) {
        best = v3_distance(next->at, middle) < v3_distance(best->at, middle) ? next : best;
    }
    return best;
}
