// Tries a few hundred spots on the model's level faces, and scores each by what rays from it meet.
#include "start.h"

enum { SAMPLES = 256, MAX_FACES = 40000, BEARINGS = 16 };

// Rays go no further, in body heights. A wall beyond that does not make a room.
static const double SIGHT = 14;

typedef struct {
    const scene *model;
    const rw_world *world;
    rw_settings body;
    double best_score;
    viewpoint best;
} start_search;

static rw_hit cast(const start_search *search, rw_vec3 from, rw_vec3 move)
{
    rw_hit hit = {.fraction = 1};
    rw_cast_ray(search->world, from, move, &hit);
    return hit;
}

static rw_vec3 area_normal(const scene *model, size_t face)
{
    const rw_vec3 a = scene_corner(model, face, 0);
    return v3_cross(v3_sub(scene_corner(model, face, 1), a), v3_sub(scene_corner(model, face, 2), a));
}

// Winding may be wrong, so this is only a hint: backs are what one sees inside a solid or outside a game level.
static bool sees_back(const start_search *search, const rw_hit *hit)
{
    return hit->blocked && v3_dot(area_normal(search->model, hit->contact.face), hit->contact.normal) < 0;
}

static bool has_floor_at(const start_search *search, rw_vec3 feet)
{
    const double step = 0.15 * search->body.height;
    return cast(search, v3_raised(feet, step), v3(0, -2 * step, 0)).blocked;
}

typedef struct {
    double view[BEARINGS];      // how far one can see, in body heights
    double way[BEARINGS];       // and how far walk
    double walls, backs, floor; // shares of the bearings
} surroundings;

static surroundings look_round(const start_search *search, rw_vec3 feet)
{
    const double height = search->body.height;
    surroundings seen = {0};
    for (int i = 0; i < BEARINGS; i++) {
        const rw_vec3 heading = heading_of(360.0 * i / BEARINGS);
        const rw_vec3 ray = v3_scale(heading, SIGHT * height);
        const rw_hit at_eye = cast(search, v3_raised(feet, 0.9 * height), ray);
        const rw_hit at_knee = cast(search, v3_raised(feet, 0.22 * height), ray);
        const double pace = lesser(0.6, 0.9 * SIGHT * at_knee.fraction);
        const bool has_floor = has_floor_at(search, v3_along(feet, heading, pace * height));
        // A view into the void is worth little.
        seen.view[i] = at_eye.blocked ? SIGHT * at_eye.fraction : 2;
        seen.way[i] = lesser(SIGHT * lesser(at_eye.fraction, at_knee.fraction), has_floor ? SIGHT : 0.3);
        seen.walls += at_eye.blocked ? 1.0 / BEARINGS : 0;
        seen.backs += sees_back(search, &at_eye) ? 1.0 / BEARINGS : 0;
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

static double score_of(const start_search *search, const rw_hit *floor, const surroundings *seen)
{
    const double height = search->body.height;
    const rw_vec3 feet = floor->contact.point;
    const rw_hit ceiling = cast(search, v3_raised(feet, height / 2), v3(0, SIGHT * height, 0));
    double nearest = SIGHT;
    double room = 0;
    for (int i = 0; i < BEARINGS; i++) {
        nearest = lesser(nearest, seen->way[i]);
        room += sqrt(lesser(seen->way[i], 4) / 4) / BEARINGS;
    }
    const bool is_cramped = ceiling.blocked && ceiling.fraction * SIGHT < 0.65;
    const double storeys_up = (feet.y - search->model->bounds.min.y) / (1.6 * height);
    const bool is_roof = !ceiling.blocked && storeys_up > 0.6 && seen->walls < 0.5;
    return (ceiling.blocked ? 8 : 2) * seen->walls * seen->walls + 3 * seen->floor + 3 * lesser(nearest / 0.9, 1) +
           5 * room + 4 * floor->contact.normal.y - 2.5 * seen->backs - (sees_back(search, floor) ? 1 : 0) -
           (sees_back(search, &ceiling) ? 1 : 0) - (is_roof ? 3 : 0) - (is_cramped ? 1 : 0) -
           2.5 * lesser(storeys_up, 1.5);
}

bool stand_on(const rw_world *world, rw_settings body, rw_contact floor, rw_vec3 *eye)
{
    // Lowered from a little above, since on a slope or a rough floor the round foot rests higher than the point.
    const double lift = 0.6 * body.radius;
    const double radius = body.radius + RW_CONTACT_GAP;
    const rw_capsule foot = {v3_raised(floor.point, lift), radius, 2 * radius};
    rw_hit drop;
    if (floor.normal.y < cos(body.max_slope * RADIANS_PER_DEGREE) ||
        rw_sweep_capsule(world, foot, v3(0, -lift, 0), &drop) != RW_OK) {
        return false;
    }
    const rw_capsule standing = {v3_raised(foot.feet, -lift * drop.fraction), radius, body.height + 2 * RW_CONTACT_GAP};
    *eye = v3_raised(standing.feet, RW_CONTACT_GAP + body.height - body.eye_depth);
    bool fits = false;
    return rw_body_fits(world, standing, &fits) == RW_OK && fits;
}

static void try_below(start_search *search, rw_vec3 point)
{
    const double height = search->body.height;
    const rw_hit floor = cast(search, v3_raised(point, height / 3), v3(0, -1.5 * height, 0));
    if (!floor.blocked || cast(search, v3_raised(floor.contact.point, 1e-3), v3(0, height, 0)).blocked) {
        return;
    }
    const surroundings seen = look_round(search, floor.contact.point);
    // With no floor a pace away on any side, this is only the top of something.
    const double score = seen.floor > 0.1 ? score_of(search, &floor, &seen) : -HUGE_VAL;
    rw_vec3 eye;
    if (score > search->best_score && stand_on(search->world, search->body, floor.contact, &eye)) {
        search->best_score = score;
        search->best = (viewpoint){eye, best_yaw(&seen), 0};
    }
}

// A point of the face, from a sequence that spreads evenly.
static rw_vec3 point_on(const scene *model, size_t face, int sample)
{
    const double u = fmod(sample * 0.7548776662 + 0.3, 1);
    const double v = fmod(sample * 0.5698402910 + 0.3, 1);
    const rw_vec3 a = scene_corner(model, face, 0);
    return v3_along(v3_along(a, v3_sub(scene_corner(model, face, 1), a), u + v > 1 ? 1 - u : u),
                    v3_sub(scene_corner(model, face, 2), a), u + v > 1 ? 1 - v : v);
}

bool find_start(const scene *model, const rw_world *world, rw_settings body, viewpoint *start)
{
    if (v3_within(v3_sub(model->bounds.max, model->bounds.min), body.height)) {
        return false; // one could stand on it, but not in it
    }
    start_search search = {model, world, body, -HUGE_VAL, {{0, 0, 0}, 0, 0}};
    const size_t stride = 1 + 2 * (model->blocking / MAX_FACES / 2);
    double total = 0;
    for (size_t face = 0; face < model->blocking; face += stride) {
        total += fabs(area_normal(model, face).y);
    }
    // Spots spread by area find the large floors.
    double passed = 0;
    int sample = 0;
    for (size_t face = 0; face < model->blocking; face += stride) {
        passed += fabs(area_normal(model, face).y);
        for (; sample < SAMPLES && total * (sample + 0.5) < passed * SAMPLES; sample++) {
            try_below(&search, point_on(model, face, sample));
        }
    }
    // Spots beside faces of any size find the house on a square kilometre of lawn.
    for (sample = 0; sample < SAMPLES && model->blocking > 0; sample++) {
        const rw_vec3 point = point_on(model, (size_t)sample * model->blocking / SAMPLES, sample);
        try_below(&search, v3_along(point, heading_of(sample * 137.5), 0.7 * body.height));
    }
    *start = search.best;
    return search.best_score > -HUGE_VAL;
}

viewpoint overview_of(const scene *model, rw_settings body)
{
    const double yaw = 315;
    const double pitch = -25;
    const rw_vec3 centre = v3_scale(v3_add(model->bounds.min, model->bounds.max), 0.5);
    const double size = v3_length(v3_sub(model->bounds.max, centre));
    const double distance = greater(2 * size, size + body.radius + 0.01);
    const rw_vec3 back = v3_raised(v3_scale(heading_of(yaw), -1), tan(-pitch * RADIANS_PER_DEGREE));
    return (viewpoint){v3_along(centre, back, distance), yaw, pitch};
}
