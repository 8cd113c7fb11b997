// Tries a few hundred spots on the model's horizontal faces, and takes the best at which the body fits.
#include "floor.h"
#include "spot.h"

enum { SAMPLES = 256, MAX_FACES = 40000 };

typedef struct {
    const start_site *site;
    double best_score;
    viewpoint best;
} start_search;

static void try_below(start_search *search, rw_vec3 point)
{
    rw_contact floor = {0};
    viewpoint view = {0};
    const double score = spot_score(search->site, point, search->best_score, &floor, &view.yaw);
    if (score > search->best_score && stand_on(search->site->world, search->site->body, floor, &view.eye)) {
        search->best_score = score;
        search->best = view;
    }
}

// A point of the face, from a sequence that spreads evenly.
static rw_vec3 point_on(const start_site *site, size_t face, int sample)
{
    const double u = fmod(sample * 0.7548776662 + 0.3, 1);
    const double v = fmod(sample * 0.5698402910 + 0.3, 1);
    const rw_vec3 a = site_corner(site, face, 0);
    return v3_along(v3_along(a, v3_sub(site_corner(site, face, 1), a), u + v > 1 ? 1 - u : u),
                    v3_sub(site_corner(site, face, 2), a), u + v > 1 ? 1 - v : v);
}

bool find_start(const start_site *site, viewpoint *start)
{
    const model *source = site->source;
    const rw_settings body = site->body;
    const size_t face_count = site->faces.triangle_count;
    if (v3_within(v3_sub(source->bounds.max, source->bounds.min), body.height)) {
        return false; // one could stand on it, but not in it
    }
    start_search search = {.site = site, .best_score = -HUGE_VAL};
    const size_t stride = 1 + 2 * (face_count / MAX_FACES / 2);
    double total = 0;
    for (size_t face = 0; face < face_count; face += stride) {
        total += fabs(site_normal(site, face).y);
    }
    // Spots spread by area find the large floors.
    double passed = 0;
    int sample = 0;
    for (size_t face = 0; face < face_count; face += stride) {
        passed += fabs(site_normal(site, face).y);
        for (; sample < SAMPLES && total * (sample + 0.5) < passed * SAMPLES; sample++) {
            try_below(&search, point_on(site, face, sample));
        }
    }
    // Spots beside faces of any size find the house on a square kilometre of lawn.
    for (sample = 0; sample < SAMPLES && face_count > 0; sample++) {
        const rw_vec3 point = point_on(site, (size_t)sample * face_count / SAMPLES, sample);
        try_below(&search, v3_along(point, heading_of(sample * 137.5), 0.7 * body.height));
    }
    *start = search.best;
    return search.best_score > -HUGE_VAL;
}

viewpoint overview_of(const model *source, rw_settings body)
{
    const double yaw = 315;
    const double pitch = -25;
    const rw_vec3 centre = v3_scale(v3_add(source->bounds.min, source->bounds.max), 0.5);
    const double size = v3_length(v3_sub(source->bounds.max, centre));
    const double distance = greater(2 * size, size + body.radius + 0.01);
    const rw_vec3 back = v3_raised(v3_scale(heading_of(yaw), -1), tan(-pitch * RADIANS_PER_DEGREE));
    return (viewpoint){v3_along(centre, back, distance), yaw, pitch};
}
