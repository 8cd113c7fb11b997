// Judges a few hundred spots on the model's level faces, and takes the best at which the body fits.
#include "analysis/floor.h"
#include "floor_regions.h"
#include "spot.h"

enum { SAMPLES = 256, MOST_FACES = 40000 };

// For each doubling of the floor that can be walked to, from a few square metres up to an ample floor.
static const double DOUBLING_POINTS = 1.5;
static const double LEAST_SHARE = 1.0 / 256;

typedef struct {
    const start_site *site;
    LIST(spot) spots;
} start_search;

// Goes through about MOST_FACES of the faces that block.
typedef struct {
    const start_site *site;
    size_t stride, instance, face;
} face_cursor;

static bool next_face(face_cursor *at, rw_vec3 corners[3])
{
    const collider *solid = at->site->solid;
    for (; at->instance < solid->source->instances.count; at->instance++) {
        const size_t count = has_role(&solid->source->instances.at[at->instance], BLOCKING_ROLES)
                                 ? instance_faces(solid->source, at->instance)
                                 : 0;
        if (at->face < count) {
            instance_corners(solid->source, solid->merged, at->instance, at->face, corners);
            at->face += at->stride;
            return true;
        }
        at->face -= count;
    }
    return false;
}

static rw_box search_box(const start_site *site)
{
    return box_grown(site->focus, 2 * site->body.height);
}

// A point of a wide plain is brought in to what stands on it.
static void try_below(start_search *search, rw_vec3 point)
{
    const rw_box near = search_box(search->site);
    const rw_vec3 size = v3_sub(near.max, near.min);
    if (!boxes_touch(near, (rw_box){point, point})) {
        const rw_vec3 offset = v3_abs(v3_sub(point, near.min));
        point = v3(near.min.x + fmod(offset.x, size.x), point.y, near.min.z + fmod(offset.z, size.z));
    }
    spot judged;
    if (within(point.y, near.min.y, near.max.y) && judge_spot(search->site, point, &judged) && !judged.is_perch) {
        (void)list_add(&search->spots, judged);
    }
}

// Seen from above, as far as it can lie in the focus.
static double plan_area(const start_site *site, const rw_vec3 corners[3])
{
    const rw_box near = search_box(site);
    return boxes_touch(near, box_round(corners))
               ? lesser(fabs(area_normal(corners).y), (near.max.x - near.min.x) * (near.max.z - near.min.z))
               : 0;
}

static void gather_spots(start_search *search)
{
    const start_site *site = search->site;
    const face_cursor first = {
        .site = site, .stride = 1 + 2 * (model_triangles(site->solid->source, BLOCKING_ROLES) / MOST_FACES / 2)};
    rw_vec3 corners[3];
    double total = 0;
    double count = 0;
    for (face_cursor at = first; next_face(&at, corners); count++) {
        total += plan_area(site, corners);
    }
    const places *named = site->named;
    for (size_t i = 0; i < named->rooms.count; i += 1 + named->rooms.count / SAMPLES) {
        try_below(search, room_point(named, &named->rooms.at[i]));
    }
    // Spots that are spread by area find the large floors. Those beside faces of any size find the house on its lawn.
    double passed = 0;
    double faces = 0;
    int by_area = 0;
    int by_face = 0;
    for (face_cursor at = first; next_face(&at, corners);) {
        passed += plan_area(site, corners);
        for (; by_area < SAMPLES && total * (by_area + 0.5) < passed * SAMPLES; by_area++) {
            try_below(search, point_in_triangle(corners, by_area));
        }
        for (faces++; by_face < SAMPLES && count * by_face < faces * SAMPLES; by_face++) {
            rw_vec3 beside =
                v3_along(point_in_triangle(corners, by_face), heading_of(by_face * 137.5), 0.7 * site->body.height);
            beside.y = by_face % 2 == 0 ? beside.y : box_round(corners).min.y;
            try_below(search, beside);
        }
    }
}

static int best_first(const void *left, const void *right)
{
    const spot *a = left;
    const spot *b = right;
    return a->points != b->points ? (a->points < b->points) - (a->points > b->points)
                                  : (a->floor.point.x > b->floor.point.x) - (a->floor.point.x < b->floor.point.x);
}

bool find_start(const start_site *site, viewpoint *start)
{
    const rw_box bounds = site->solid->source->bounds;
    if (v3_within(v3_sub(bounds.max, bounds.min), site->body.height)) {
        return false; // one could stand on it, but not in it
    }
    start_search search = {.site = site};
    gather_spots(&search);
    if (search.spots.count > 1) {
        qsort(search.spots.at, search.spots.count, sizeof(spot), best_first);
    }
    floor_regions *regions = floor_regions_create(site);
    double best = -HUGE_VAL;
    for (const spot *next = search.spots.at; regions && next < list_end(&search.spots) && next->points > best; next++) {
        // Spots in a region that is known cost little, so its size is asked first.
        const double reach = DOUBLING_POINTS * log2(greater(floor_share_from(regions, next->floor.point), LEAST_SHARE));
        const double points = next->points + reach > best ? next->points + reach + doubts_about(site, next) : best;
        rw_vec3 eye;
        if (points > best && stand_on(site->solid->world, site->body, next->floor, &eye)) {
            best = points;
            *start = (viewpoint){eye, next->yaw, 0};
        }
    }
    free(regions);
    free(search.spots.at);
    return best > -HUGE_VAL;
}

bool start_at_node(const start_site *site, const transform *node, viewpoint *start)
{
    rw_hit floor = {0};
    rw_cast_ray(site->solid->world, v3_raised(node->origin, site->body.step_height), v3(0, -RW_MAX_COORDINATE, 0),
                &floor);
    const rw_vec3 ahead = fabs(v3_unit(node->z).y) < 0.9 ? v3_scale(node->z, -1) : node->y;
    *start = (viewpoint){.yaw = round(angle_of(ahead.x, -ahead.z) / RADIANS_PER_DEGREE * 1e3) / 1e3 + 0.0};
    return floor.blocked && stand_on(site->solid->world, site->body, floor.contact, &start->eye);
}

viewpoint overview_of(rw_box focus, rw_settings body)
{
    const double yaw = 315;
    const double pitch = -25;
    const rw_vec3 centre = v3_between(focus.min, focus.max, 0.5);
    const double size = v3_distance(focus.max, centre);
    const double distance = greater(2 * size, size + body.radius + 0.01);
    const rw_vec3 back = v3_raised(v3_scale(heading_of(yaw), -1), tangent_of(-pitch * RADIANS_PER_DEGREE));
    return (viewpoint){v3_along(centre, back, distance), yaw, pitch};
}
