#include "clearance.h"

// Metres between the places where a route's width is taken, and the radius of the rod that feels for it.
static const double WIDTH_INTERVAL = 0.1;
static const double ROD_RADIUS = 0.06;
// Cosines, for the two sides of a gap.
static const double PARALLEL = 0.99999;
static const double FACING = 0.7;

// Between the two points that the rod meets. `normal` is that of their faces if these are parallel, and otherwise zero.
static gap feel_across(const rw_world *world, rw_capsule rod, rw_vec3 across, double most, rw_vec3 *normal)
{
    const gap none = {.width = most};
    rw_hit sides[2];
    *normal = v3(0, 0, 0);
    for (int i = 0; i < 2; i++) {
        if (rw_sweep_capsule(world, rod, v3_scale(across, i == 0 ? most : -most), &sides[i]) != RW_OK ||
            !sides[i].blocked || sides[i].started_inside) {
            return none;
        }
    }
    const double facing = v3_dot(sides[0].contact.normal, sides[1].contact.normal);
    const rw_vec3 first = v3_horizontal(sides[0].contact.point);
    const rw_vec3 second = v3_horizontal(sides[1].contact.point);
    if (facing < -PARALLEL) {
        *normal = v3_unit(v3_horizontal(sides[0].contact.normal));
    }
    return facing < -FACING && v3_distance(first, second) < most ? (gap){{first, second}, v3_distance(first, second)}
                                                                 : none;
}

gap gap_across(const rw_world *world, rw_capsule rod, rw_vec3 across, double most)
{
    rw_vec3 normal;
    const gap slanted = feel_across(world, rod, across, most, &normal);
    const gap square = v3_square(normal) > 0 ? feel_across(world, rod, normal, most, &normal) : slanted;
    return square.width < slanted.width ? square : slanted;
}

double narrowest_width(const site *self, const rw_reach *reach, const rw_route *route, double most)
{
    enum { MAX_POINTS = 1024, ANGLES = 3 };
    const rw_settings body = body_settings(self->body, RW_MODE_WALK);
    rw_vec3 points[MAX_POINTS];
    const size_t count = rw_route_points(route, points, MAX_POINTS);
    // Above the stairs that it climbs, and below the head, which is narrower.
    const double lift = greater(2 * body.step_height, 0.05);
    const double height = greater(body.height - body.radius - lift, 2 * ROD_RADIUS);
    double floor = points[0].y;
    for (size_t leg = 1; leg < count && leg < MAX_POINTS; leg++) {
        const rw_vec3 along = v3_horizontal(v3_sub(points[leg], points[leg - 1]));
        const int samples = 1 + (int)(v3_length(along) / WIDTH_INTERVAL);
        for (int i = 0; i < samples; i++) {
            rw_vec3 feet = v3_along(points[leg - 1], along, (double)i / samples);
            const uint32_t spot = rw_reach_nearest(reach, v3(feet.x, floor, feet.z), 2 * body.radius, body.height / 2);
            feet.y = floor = spot == RW_NO_SPOT ? points[leg].y : spot_feet(reach, spot).y;
            for (int k = -ANGLES; k <= ANGLES; k++) {
                const double angle = angle_of(along.z, along.x) + PI / 2 + k * PI / 9;
                const rw_capsule rod = {v3_raised(feet, lift), ROD_RADIUS, height};
                most = greater(gap_across(site_world(self), rod, v3(cosine_of(angle), 0, sine_of(angle)), most).width,
                               lesser(most, 2 * body.radius));
            }
        }
    }
    return most;
}

// The nearest point in plan of all that lies between two heights.
typedef struct {
    rw_vec3 centre, point;
    double low, high, distance;
} band_search;

static void near_edge(band_search *search, rw_vec3 a, rw_vec3 b)
{
    const rw_vec3 centre = v3_horizontal(search->centre);
    const rw_vec3 point =
        v3_between(v3_horizontal(a), v3_horizontal(b), segment_share(v3_horizontal(a), v3_horizontal(b), centre));
    if (v3_distance(point, centre) < search->distance) {
        search->distance = v3_distance(point, centre);
        search->point = point;
    }
}

// What is left of a face in the band is convex, so its outline is among the lines between its corners.
static void near_face(void *context, uint32_t face, const rw_vec3 corners[3])
{
    (void)face;
    band_search *search = context;
    rw_vec3 kept[9];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const rw_vec3 a = corners[i];
        const rw_vec3 b = corners[(i + 1) % 3];
        if (within(a.y, search->low, search->high)) {
            kept[count++] = a;
        }
        for (int side = 0; side < 2; side++) {
            const double height = side == 0 ? search->low : search->high;
            if ((a.y - height) * (b.y - height) < 0) {
                kept[count++] = v3_between(a, b, (height - a.y) / (b.y - a.y));
            }
        }
    }
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < i; k++) {
            near_edge(search, kept[i], kept[k]);
        }
    }
}

typedef struct {
    const site *where;
    const room *which;
    double enough, best; // radii
    rw_vec3 centre;
} circle_search;

// From a spot, it backs away from whatever is nearest, in ever smaller moves.
static void grow_circle(void *context, uint32_t spot, rw_vec3 feet)
{
    (void)spot;
    enum { MOVES = 40 };
    circle_search *circle = context;
    const rw_settings body = body_settings(circle->where->body, RW_MODE_WALK);
    const double low = feet.y + body.step_height + circle->enough * tangent_of(body.max_slope * RADIANS_PER_DEGREE);
    double stride = body.radius / 3;
    for (int i = 0;
         i < MOVES && circle->best < circle->enough && room_covers(circle->where->named, circle->which, feet); i++) {
        band_search near = {feet, feet, low, feet.y + body.height, circle->enough};
        const rw_box round = {v3(feet.x - near.distance, low, feet.z - near.distance),
                              v3(feet.x + near.distance, near.high, feet.z + near.distance)};
        rw_world_visit(site_world(circle->where), round, near_face, &near);
        if (near.distance > circle->best) {
            circle->best = near.distance;
            circle->centre = feet;
        }
        feet = v3_along(feet, v3_unit(v3_horizontal(v3_sub(feet, near.point))), stride);
        stride *= 0.87;
    }
}

double turning_circle(const site *self, const rw_reach *reach, const room *which, double enough, rw_vec3 *centre)
{
    circle_search circle = {self, which, enough / 2, 0, room_middle(which)};
    visit_room(self, reach, which, grow_circle, &circle);
    *centre = circle.centre;
    return 2 * circle.best;
}
