// Tries a few hundred spots on the model's level faces, and takes the best at which the body fits.
#include "spot.h"

enum { SAMPLES = 256, MAX_FACES = 40000 };

typedef struct {
    site place;
    double best_score;
    viewpoint best;
} start_search;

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
    rw_contact floor = {0};
    viewpoint view = {0};
    const double score = spot_score(&search->place, point, search->best_score, &floor, &view.yaw);
    if (score > search->best_score && stand_on(search->place.world, search->place.body, floor, &view.eye)) {
        search->best_score = score;
        search->best = view;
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
    start_search search = {.place = {model, world, body}, .best_score = -HUGE_VAL};
    const size_t stride = 1 + 2 * (model->blocking / MAX_FACES / 2);
    double total = 0;
    for (size_t face = 0; face < model->blocking; face += stride) {
        total += fabs(scene_area_normal(model, face).y);
    }
    // Spots spread by area find the large floors.
    double passed = 0;
    int sample = 0;
    for (size_t face = 0; face < model->blocking; face += stride) {
        passed += fabs(scene_area_normal(model, face).y);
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
