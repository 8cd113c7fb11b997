#include "spot.h"

enum { BEARINGS = 16 };

// Rays go no further, in body heights. A wall beyond that does not make a room.
static const double SIGHT = 14;

// What a spot earns for having all of a quality. start.c adds the size of its floor.
static const struct {
    double walled, roofed, in_named_room, open, clear, level, firm;
    double among_backs, hemmed_in, in_solid, off_centre, for_each_storey_up, for_each_storey_down, on_roof;
} POINTS = {
    .walled = 4,
    .roofed = 4,
    .in_named_room = 3,
    .open = 5,
    .clear = 3,
    .level = 4,
    .firm = 3,
    .among_backs = -3,
    .hemmed_in = -1.5,
    .in_solid = -25,
    .off_centre = -6,
    .for_each_storey_up = -3.5,
    .for_each_storey_down = -2,
    .on_roof = -3,
};

static rw_hit cast(const start_site *site, rw_vec3 from, rw_vec3 move)
{
    rw_hit hit = {.fraction = 1};
    rw_cast_ray(site->solid->world, from, move, &hit);
    return hit;
}

// Winding may be wrong, so this is only a hint: backs are what one sees inside a solid or outside a game map.
static bool sees_back(const start_site *site, const rw_hit *hit)
{
    rw_vec3 corners[3];
    return hit->blocked && collider_corners(site->solid, hit->contact, corners) &&
           v3_dot(area_normal(corners), hit->contact.normal) < 0;
}

static bool has_floor_at(const start_site *site, rw_vec3 feet)
{
    const double step = 0.15 * site->body.height;
    return cast(site, v3_raised(feet, step), v3(0, -2 * step, 0)).blocked;
}

typedef struct {
    double view[BEARINGS];      // how far one can see, in body heights
    double way[BEARINGS];       // and how far walk
    double walls, backs, floor; // shares of the bearings
} surroundings;

static surroundings scan_surroundings(const start_site *site, rw_vec3 feet)
{
    const double height = site->body.height;
    surroundings seen = {0};
    for (int i = 0; i < BEARINGS; i++) {
        const rw_vec3 heading = heading_of(360.0 * i / BEARINGS);
        const rw_vec3 ray = v3_scale(heading, SIGHT * height);
        const rw_hit at_eye = cast(site, v3_raised(feet, 0.9 * height), ray);
        const rw_hit at_knee = cast(site, v3_raised(feet, 0.22 * height), ray);
        const double pace = lesser(0.6, 0.9 * SIGHT * at_knee.fraction);
        const bool has_floor = has_floor_at(site, v3_along(feet, heading, pace * height));
        // A view into the void is worth little.
        seen.view[i] = at_eye.blocked ? SIGHT * at_eye.fraction : 2;
        seen.way[i] = lesser(SIGHT * lesser(at_eye.fraction, at_knee.fraction), has_floor ? SIGHT : 0.3);
        seen.walls += at_eye.blocked ? 1.0 / BEARINGS : 0;
        seen.backs += sees_back(site, &at_eye) ? 1.0 / BEARINGS : 0;
        seen.floor += has_floor ? 1.0 / BEARINGS : 0;
    }
    return seen;
}

static double best_yaw(const surroundings *seen)
{
    int best = 0;
    double most = 0;
    for (int i = 0; i < BEARINGS; i++) {
        double worth = 2 * lesser(seen->way[i], 1.5);
        for (int side = -2; side <= 2; side++) {
            const int bearing = (i + side + BEARINGS) % BEARINGS;
            worth += (sqrt(seen->view[bearing]) + 1.5 * lesser(seen->way[bearing], 2)) / (abs(side) == 2 ? 3 : 1);
        }
        if (worth > most) {
            most = worth;
            best = i;
        }
    }
    return 360.0 * best / BEARINGS;
}

// The share of five rays, up and to the sides of up, that meet something; none under open sky.
static double cover_of(const start_site *site, rw_vec3 feet)
{
    const double height = site->body.height;
    double cover = 0;
    for (int i = 0; i < 5; i++) {
        const rw_vec3 direction = v3_raised(v3_scale(heading_of(45 + 90 * i), i > 0 ? 0.5 : 0), 1);
        const rw_hit hit = cast(site, v3_raised(feet, height / 2), v3_scale(direction, SIGHT * height));
        if (i == 0 && !hit.blocked) {
            return 0;
        }
        cover += hit.blocked ? 0.2 : 0;
    }
    return cover;
}

static double weigh(const start_site *site, rw_contact floor, const surroundings *seen)
{
    // In body heights: the clearance and the way ahead that are ample, and a storey. The last is in metres.
    static const double CLEAR = 0.9;
    static const double OPEN = 4;
    static const double STOREY = 1.6;
    static const double SMALL_MODEL = 20;
    const rw_vec3 feet = floor.point;
    double nearest = SIGHT;
    double openness = 0;
    for (int i = 0; i < BEARINGS; i++) {
        nearest = lesser(nearest, seen->way[i]);
        openness += sqrt(lesser(seen->way[i] / OPEN, 1)) / BEARINGS;
    }
    const double cover = cover_of(site, feet);
    const double walled = pow(lesser(seen->walls / 0.85, 1), 3);
    // The ground floor is at height zero, if the model reaches that.
    const rw_box focus = site->focus;
    const double zero = -site->solid->source->placement.origin.y;
    const double storeys =
        (feet.y - (within(zero, focus.min.y, focus.max.y) ? zero : focus.min.y)) / (STOREY * site->body.height);
    const rw_vec3 half = v3_scale(v3_horizontal(v3_sub(focus.max, focus.min)), 0.5);
    const double off_centre =
        v3_distance(v3_horizontal(v3_sub(focus.max, feet)), half) / (v3_length(half) + SMALL_MODEL);
    const bool is_roof = cover == 0 && storeys > 0.6 && seen->walls < 0.5;
    return (POINTS.walled + POINTS.roofed * cover) * walled + POINTS.open * openness +
           POINTS.clear * lesser(nearest / CLEAR, 1) + POINTS.level * floor.normal.y + POINTS.firm * seen->floor +
           POINTS.among_backs * seen->backs + POINTS.off_centre * off_centre +
           (storeys > 0 ? POINTS.for_each_storey_up : POINTS.for_each_storey_down) * lesser(fabs(storeys), 1.2) +
           (is_roof ? POINTS.on_roof : 0) +
           (room_at(site->named, feet) && feet.y < room_at(site->named, feet)->bounds.min.y + site->body.step_height
                ? POINTS.in_named_room
                : 0);
}

bool judge_spot(const start_site *site, rw_vec3 point, spot *judged)
{
    const double height = site->body.height;
    const rw_hit below = cast(site, v3_raised(point, height / 3), v3(0, -1.5 * height, 0));
    if (!below.blocked || cast(site, v3_raised(below.contact.point, 1e-3), v3(0, height, 0)).blocked) {
        return false;
    }
    const surroundings seen = scan_surroundings(site, below.contact.point);
    *judged = (spot){below.contact, best_yaw(&seen), weigh(site, below.contact, &seen), seen.floor < 0.3};
    return true;
}

// An empty room whose faces are turned out looks the same as the inside of a solid. It is taken for a solid if it is
// a broad slab, if it stands on another floor, or if something stands on it.
static bool is_in_solid(const start_site *site, const spot *judged)
{
    static const double SLAB = 5; // its breadth over its height
    const double height = site->body.height;
    const rw_vec3 middle = v3_raised(judged->floor.point, height / 4);
    const rw_hit top = cast(site, middle, v3(0, RW_MAX_COORDINATE, 0));
    double breadth = 0;
    // What stands on a solid has its underside in the solid's top, so one ray may meet that.
    bool is_hollow = sees_back(site, &top);
    for (int i = 0; top.blocked && !is_hollow && i < BEARINGS; i++) {
        const rw_hit aslant =
            cast(site, middle, v3_scale(v3_raised(heading_of(360.0 * i / BEARINGS), 0.5), RW_MAX_COORDINATE / 2));
        is_hollow = sees_back(site, &aslant);
    }
    for (int i = 0; is_hollow && i < BEARINGS; i++) {
        for (int side = 0; side < 2; side++) {
            const rw_hit hit =
                cast(site, middle, v3_scale(heading_of(180.0 * i / BEARINGS + 180 * side), RW_MAX_COORDINATE));
            is_hollow &= sees_back(site, &hit);
            breadth += hit.fraction * RW_MAX_COORDINATE / BEARINGS;
        }
    }
    if (!is_hollow) {
        return false;
    }
    const rw_box focus = site->focus;
    const double focus_breadth = lesser(focus.max.x - focus.min.x, focus.max.z - focus.min.z);
    const rw_hit above = cast(site, v3_raised(top.contact.point, height / 2), v3(0, RW_MAX_COORDINATE, 0));
    const bool bears_something = focus.max.y > top.contact.point.y + height / 2 && !sees_back(site, &above);
    return breadth > SLAB * (top.contact.point.y - judged->floor.point.y) || breadth < focus_breadth / 3 ||
           bears_something;
}

// Rays slip past thin things, such as the side of a doorway or an open stair. A ball from the knees up does not.
static bool is_hemmed_in(const start_site *site, rw_vec3 feet, double reach)
{
    const double radius = reach * site->body.height;
    bool fits = false;
    rw_body_fits(site->solid->world, (rw_capsule){v3_raised(feet, 0.15 * site->body.height), radius, 2 * radius},
                 &fits);
    return !fits;
}

double doubts_about(const start_site *site, const spot *judged)
{
    return (is_in_solid(site, judged) ? POINTS.in_solid : 0) +
           (is_hemmed_in(site, judged->floor.point, 0.3) ? POINTS.hemmed_in : 0) +
           (is_hemmed_in(site, judged->floor.point, 0.5) ? POINTS.hemmed_in : 0);
}
