#include "spot.h"

enum { BEARINGS = 16 };

// Rays go no further, in body heights. A wall beyond that does not make a room.
static const double SIGHT = 14;

static rw_hit cast(const start_site *site, rw_vec3 from, rw_vec3 move)
{
    rw_hit hit = {.fraction = 1};
    rw_cast_ray(site->world, from, move, &hit);
    return hit;
}

// Winding may be wrong, so this is only a hint: backs are what one sees inside a solid or outside a game map.
static bool sees_back(const start_site *site, const rw_hit *hit)
{
    return hit->blocked && v3_dot(site_normal(site, hit->contact.face), hit->contact.normal) < 0;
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
static double cover_of(const start_site *site, rw_vec3 feet, double *backs)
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
        *backs += sees_back(site, &hit) ? 0.2 : 0;
    }
    return cover;
}

// The inside of a thick slab of ground looks like a room with its faces turned out. But it is as broad as the model,
// and things stand on it, with no roof over them all.
static bool is_underground(const start_site *site, rw_vec3 feet)
{
    const double height = site->body.height;
    const rw_box all = site->source->bounds;
    const rw_hit top = cast(site, v3_raised(feet, height / 2), v3(0, SIGHT * height, 0));
    if (!top.blocked || top.contact.point.y + height / 2 > all.max.y) {
        return false;
    }
    double breadth = 0;
    for (int i = 0; i < 4; i++) {
        const rw_vec3 ray = v3_scale(heading_of(90 * i), 2 * RW_MAX_COORDINATE);
        const rw_hit side = cast(site, v3_raised(feet, 0.1 * height), ray);
        breadth += sees_back(site, &side) ? side.fraction * 2 * RW_MAX_COORDINATE : 0;
    }
    bool is_roofed = true;
    for (int side = -1; side <= 1; side += 2) {
        const rw_vec3 above = v3_along(top.contact.point, v3(side, 0.25, side), height / 2);
        const rw_hit roof = cast(site, above, v3(0, SIGHT * height, 0));
        is_roofed &= sees_back(site, &roof);
    }
    return breadth > 0.7 * (all.max.x - all.min.x + all.max.z - all.min.z) && !is_roofed;
}

// Rays slip past thin things, such as the side of a doorway or an open stair. A ball from the knees up does not.
static bool is_hemmed_in(const start_site *site, rw_vec3 feet, double reach)
{
    const double radius = reach * site->body.height;
    bool fits = false;
    rw_body_fits(site->world, (rw_capsule){v3_raised(feet, 0.15 * site->body.height), radius, 2 * radius}, &fits);
    return !fits;
}

static double weigh(const start_site *site, const rw_hit *floor, const surroundings *seen, double to_beat)
{
    const rw_vec3 feet = floor->contact.point;
    double nearest = SIGHT;
    double openness = 0;
    for (int i = 0; i < BEARINGS; i++) {
        nearest = lesser(nearest, seen->way[i]);
        openness += sqrt(lesser(seen->way[i], 4) / 4) / BEARINGS;
    }
    double backs_above = 0;
    const double cover = cover_of(site, feet, &backs_above);
    // The ground floor is at height zero, if the model reaches that.
    const rw_box bounds = site->source->bounds;
    const double zero = -site->source->placement.origin.y;
    const double storeys =
        (feet.y - (within(zero, bounds.min.y, bounds.max.y) ? zero : bounds.min.y)) / (1.6 * site->body.height);
    const bool is_roof = cover == 0 && storeys > 0.6 && seen->walls < 0.5;

    const double indoors = (5 + 4 * cover) * pow(lesser(seen->walls / 0.85, 1), 3);
    const double open = 3 * lesser(nearest / 0.9, 1) + 5 * openness;
    const double footing = 3 * seen->floor + 4 * floor->contact.normal.y;
    // Backs all round, over a floor that faces up, are the inside of a block that stands on that floor.
    const bool is_in_block = !sees_back(site, floor) && seen->backs * backs_above > 0.7;
    double block_penalty = is_in_block ? 5 : 0;
    if (sees_back(site, floor)) {
        block_penalty = 1;
    }
    const double inside_out = 2.5 * seen->backs + backs_above + block_penalty;
    const rw_vec3 half = v3_scale(v3_horizontal(v3_sub(bounds.max, bounds.min)), 0.5);
    const double off_centre = v3_length(v3_sub(v3_horizontal(v3_sub(bounds.max, feet)), half)) / (v3_length(half) + 20);
    const double out_of_the_way =
        6 * off_centre + (is_roof ? 3 : 0) + (storeys > 0 ? 3.5 : 2) * lesser(fabs(storeys), 1.2);
    const double score = indoors + open + footing - inside_out - out_of_the_way;
    if (score <= to_beat) {
        return score; // the costly checks below could only lower it
    }
    return score - (is_underground(site, feet) ? 20 : 0) - (is_hemmed_in(site, feet, 0.3) ? 2 : 0) -
           (is_hemmed_in(site, feet, 0.5) ? 1 : 0);
}

double spot_score(const start_site *site, rw_vec3 point, double to_beat, rw_contact *floor, double *yaw)
{
    const double height = site->body.height;
    const rw_hit below = cast(site, v3_raised(point, height / 3), v3(0, -1.5 * height, 0));
    if (!below.blocked || cast(site, v3_raised(below.contact.point, 1e-3), v3(0, height, 0)).blocked) {
        return -HUGE_VAL;
    }
    const surroundings seen = scan_surroundings(site, below.contact.point);
    *floor = below.contact;
    *yaw = best_yaw(&seen);
    // With no floor a pace away on any side, this is only the top of something.
    return seen.floor > 0.1 ? weigh(site, &below, &seen, to_beat) : -HUGE_VAL;
}
