// Settings, and the measures that movement works with.
#include "walker.h"

// In degrees. A slope of exactly the limit is walkable, though its vertices were rounded to floats.
static const double SLOPE_ROUNDING = 0.01;
// Of the slope limit. The crease between two cliffs is far gentler than they are, and must be no way up them.
static const double CREASE_SHARE = 0.6;
// How far within the slope limit an edge must push the foot for the body to be well onto a step, and only just on it.
static const double CREST_MARGIN = 25;
static const double BRINK_MARGIN = 5;

rw_settings rw_default_settings(rw_mode mode)
{
    const bool classic = mode == RW_MODE_CLASSIC;
    return (rw_settings){.mode = mode,
                         .radius = classic ? 0.5 : 0.25,
                         .height = classic ? 1.0 : 1.8,
                         .eye_depth = classic ? 0.5 : 0.15,
                         .step_height = 0.35,
                         .max_slope = 50,
                         .gravity = 9.81,
                         .jump_speed = 4};
}

bool rw_settings_are_valid(rw_settings s)
{
    return (s.mode == RW_MODE_CLASSIC || s.mode == RW_MODE_FLY || s.mode == RW_MODE_WALK) &&
           within(s.radius, 0.01, 100) && within(s.height, 2 * s.radius, 1000) &&
           within(s.eye_depth, 0.01, s.height - 0.01) && within(s.step_height, 0, 1000) && within(s.max_slope, 0, 89) &&
           within(s.gravity, 0, 1000) && within(s.jump_speed, 0, 1000);
}

static rw_vec3 tilted_by(double degrees)
{
    const double angle = greater(degrees, 0) * RADIANS_PER_DEGREE;
    return v3(sine_of(angle), cosine_of(angle), 0);
}

void rw_apply_settings(rw_walker *walker, rw_settings settings)
{
    const double slope = (settings.max_slope + SLOPE_ROUNDING) * RADIANS_PER_DEGREE;
    const double radius = settings.radius + RW_CONTACT_GAP;
    const double chord = 2 * sqrt(radius * radius - settings.radius * settings.radius);
    body_measures *body = &walker->body;
    walker->settings = settings;
    body->view.filter.ignored_layers = settings.ignored_layers;
    body->view.nearby = NULL;
    walker->futile_move = v3(0, 0, 0);
    body->radius = radius;
    body->stride = lesser(chord, radius / 3);
    body->step_height = settings.step_height;
    body->has_wheels = settings.has_wheels;
    body->min_up = cosine_of(slope);
    body->max_rise = tangent_of(slope);
    body->crease_rise = tangent_of(CREASE_SHARE * slope);
    body->crest_tilt = tilted_by(settings.max_slope - CREST_MARGIN);
    body->brink_tilt = tilted_by(settings.max_slope - BRINK_MARGIN);
}

rw_status rw_walker_tune(rw_walker *walker, rw_settings settings)
{
    const rw_settings old = walker->settings;
    if (!rw_settings_are_valid(settings) || settings.mode != old.mode || settings.radius != old.radius ||
        settings.height != old.height) {
        return RW_BAD_NUMBER;
    }
    rw_apply_settings(walker, settings);
    if (settings.ignored_layers != old.ignored_layers || settings.max_slope != old.max_slope) {
        rw_refresh_pose(walker);
    }
    return RW_OK;
}
