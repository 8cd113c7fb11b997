// Edge number 3t + k of the facets runs from corner k of facet t to the next corner.
#include "delaunay.h"

typedef struct {
    uint32_t from, to, edge;
} keyed_edge;

typedef struct {
    solid *flat;
    LIST(uint32_t) twins; // the same edge in the facet on its other side; NONE on the outline
    LIST(uint32_t) doubtful;
    LIST(keyed_edge) outline;
    size_t flips_left; // so that rounding cannot make it go on for ever
} triangulation;

static uint32_t next_edge(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static uint32_t *start_of(const triangulation *net, uint32_t edge)
{
    return &net->flat->facets.at[edge / 3].corner[edge % 3];
}

static rw_vec3 point_of(const triangulation *net, uint32_t edge)
{
    return net->flat->points.at[*start_of(net, edge)];
}

static void pair(triangulation *net, uint32_t edge, uint32_t twin)
{
    net->twins.at[edge] = twin;
    if (twin != NONE) {
        net->twins.at[twin] = edge;
    }
}

static void doubt(triangulation *net, uint32_t edge)
{
    net->flat->is_spoilt |= !list_add(&net->doubtful, edge);
}

static double turn(rw_vec3 a, rw_vec3 b, rw_vec3 c)
{
    return area_normal((rw_vec3[]){a, b, c}).z;
}

// The edge from a to b has c on its left and d on its right. Delaunay's rule: flip it if the angles at c and d add up
// to over half a turn, which is when the sine of their sum is negative.
static bool should_flip(rw_vec3 a, rw_vec3 b, rw_vec3 c, rw_vec3 d)
{
    static const double ROUNDING = 1e-9;
    const double sine =
        turn(c, a, b) * v3_dot(v3_sub(a, d), v3_sub(b, d)) + turn(d, b, a) * v3_dot(v3_sub(a, c), v3_sub(b, c));
    return sine < -ROUNDING && turn(d, b, c) > 0 && turn(c, a, d) > 0;
}

static void settle(triangulation *net)
{
    while (net->doubtful.count > 0 && net->flips_left > 0) {
        const uint32_t ab = net->doubtful.at[--net->doubtful.count];
        const uint32_t ba = net->twins.at[ab];
        if (ba == NONE) {
            continue;
        }
        const uint32_t ca = next_edge(next_edge(ab));
        const uint32_t db = next_edge(next_edge(ba));
        if (!should_flip(point_of(net, ab), point_of(net, ba), point_of(net, ca), point_of(net, db))) {
            continue;
        }
        net->flips_left--;
        const uint32_t beyond_ca = net->twins.at[ca];
        const uint32_t beyond_db = net->twins.at[db];
        *start_of(net, ab) = *start_of(net, db);
        *start_of(net, ba) = *start_of(net, ca);
        pair(net, ab, beyond_db);
        pair(net, ba, beyond_ca);
        pair(net, ca, db);
        doubt(net, ab);
        doubt(net, next_edge(ab));
        doubt(net, ba);
        doubt(net, next_edge(ba));
    }
}

static int by_ends(const void *left, const void *right)
{
    const keyed_edge *a = left;
    const keyed_edge *b = right;
    if (a->from != b->from) {
        return a->from < b->from ? -1 : 1;
    }
    if (a->to != b->to) {
        return a->to < b->to ? -1 : 1;
    }
    return 0;
}

static bool find_twins(triangulation *net)
{
    const uint32_t count = 3 * (uint32_t)net->flat->facets.count;
    keyed_edge *edges = malloc((count + 1) * sizeof *edges);
    bool has_memory = edges != NULL;
    for (uint32_t edge = 0; has_memory && edge < count; edge++) {
        edges[edge] = (keyed_edge){*start_of(net, edge), *start_of(net, next_edge(edge)), edge};
        has_memory = list_add(&net->twins, NONE);
    }
    if (has_memory) {
        qsort(edges, count, sizeof *edges, by_ends);
    }
    for (uint32_t i = 0; has_memory && i < count; i++) {
        const keyed_edge *twin =
            bsearch(&(keyed_edge){edges[i].to, edges[i].from, 0}, edges, count, sizeof *edges, by_ends);
        if (!twin) {
            has_memory = list_add(&net->outline, edges[i]);
        } else if (net->twins.at[edges[i].edge] == NONE && net->twins.at[twin->edge] == NONE) {
            pair(net, edges[i].edge, twin->edge);
            doubt(net, edges[i].edge);
        }
    }
    free(edges);
    return has_memory;
}

// Returns the first edge of the facet that the point is in, or NONE. New facets are last, and likeliest.
static uint32_t locate(const triangulation *net, rw_vec3 point, double margin)
{
    const rw_vec3 *at = net->flat->points.at;
    for (size_t i = 0; i < net->outline.count; i++) {
        const rw_vec3 a = at[net->outline.at[i].from];
        const rw_vec3 b = at[net->outline.at[i].to];
        if (v3_square(v3_sub(v3_between(a, b, segment_share(a, b, point)), point)) < margin * margin) {
            return NONE;
        }
    }
    for (uint32_t t = (uint32_t)net->flat->facets.count; t-- > 0;) {
        const uint32_t *c = net->flat->facets.at[t].corner;
        if (turn(at[c[0]], at[c[1]], point) >= 0 && turn(at[c[1]], at[c[2]], point) >= 0 &&
            turn(at[c[2]], at[c[0]], point) >= 0 && turn(at[c[0]], at[c[1]], at[c[2]]) > 0) {
            return 3 * t;
        }
    }
    return NONE;
}

// The facet abc becomes abp, and bcp and cap are added.
static void insert(triangulation *net, uint32_t ab, rw_vec3 point)
{
    solid *flat = net->flat;
    const facet old = flat->facets.at[ab / 3];
    const uint32_t p = solid_add_point(flat, point);
    const uint32_t bc = 3 * (uint32_t)flat->facets.count;
    const uint32_t ca = bc + 3;
    solid_add_facet(flat, old.corner[1], old.corner[2], p, true);
    solid_add_facet(flat, old.corner[2], old.corner[0], p, true);
    flat->is_spoilt |= !list_reserve(&net->twins, 6) || 3 * flat->facets.count != bc + 6;
    if (flat->is_spoilt) {
        return;
    }
    net->twins.count += 6;
    flat->facets.at[ab / 3].corner[2] = p;
    pair(net, bc, net->twins.at[ab + 1]);
    pair(net, ca, net->twins.at[ab + 2]);
    pair(net, ab + 1, bc + 2);
    pair(net, bc + 1, ca + 2);
    pair(net, ca + 1, ab + 2);
    doubt(net, ab);
    doubt(net, bc);
    doubt(net, ca);
    settle(net);
}

void improve_triangles(solid *flat, const rw_vec3 *inner, size_t count, double margin)
{
    enum { FLIPS_PER_POINT = 2000 };
    triangulation net = {.flat = flat, .flips_left = FLIPS_PER_POINT * (flat->points.count + count)};
    flat->is_spoilt = flat->is_spoilt || !find_twins(&net);
    if (!flat->is_spoilt) {
        settle(&net);
    }
    for (size_t i = 0; !flat->is_spoilt && i < count; i++) {
        const uint32_t edge = locate(&net, inner[i], margin);
        if (edge != NONE) {
            insert(&net, edge, inner[i]);
        }
    }
    free(net.twins.at);
    free(net.doubtful.at);
    free(net.outline.at);
}
