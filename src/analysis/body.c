#include "body.h"
#include "model/reading.h"

const char *const MODE_NAMES[MODE_COUNT] = {"classic", "fly", "walk"};
const char *const BODY_NAMES[BODY_COUNT] = {"person", "wheelchair", "player"};

body_options default_body(void)
{
    const double own = (double)NAN;
    return (body_options){BODY_PERSON, own, own, own, own, own, own, false};
}

static double or_else(double given, double own)
{
    return isnan(given) ? own : given;
}

// From the 2010 ADA Standards: it passes 815 mm of clear width, a threshold of 13 mm and a ramp of 1:12.
static rw_settings as_wheelchair(rw_settings settings)
{
    settings.radius = 0.405;
    settings.height = 1.35;
    settings.step_height = 0.013;
    settings.max_slope = angle_of(1, 12) / RADIANS_PER_DEGREE;
    settings.has_wheels = true;
    return settings;
}

rw_settings body_settings(body_options body, rw_mode mode)
{
    rw_settings settings = rw_default_settings(mode);
    if (body.is_in_quake_map) {
        settings.step_height = QUAKE_STEP;
    }
    if (body.kind == BODY_WHEELCHAIR && mode != RW_MODE_CLASSIC) {
        settings = as_wheelchair(settings);
    }
    settings.radius = or_else(body.radius, settings.radius);
    if (mode == RW_MODE_CLASSIC) {
        settings.height = 2 * settings.radius;
        settings.eye_depth = settings.radius;
    } else {
        settings.height = or_else(body.height, settings.height);
        settings.eye_depth = lesser(settings.eye_depth, settings.height / 4);
    }
    settings.step_height = or_else(body.step_height, settings.step_height);
    settings.max_slope = or_else(body.max_slope, settings.max_slope);
    // Other gravity alone leaves a jump as high as it was.
    const double gravity = or_else(body.gravity, settings.gravity);
    settings.jump_speed =
        or_else(sqrt(2 * gravity * body.jump_height), settings.jump_speed * sqrt(gravity / settings.gravity));
    settings.gravity = gravity;
    return settings;
}

rw_reach_settings reach_settings(body_options body, double speed)
{
    rw_reach_settings settings = rw_default_reach_settings(body_settings(body, RW_MODE_WALK));
    settings.speed = greater(speed, 0.01);
    settings.tick = TICK;
    if (body.kind == BODY_PLAYER) {
        settings.jumping_speed = lesser(RUN_FACTOR * speed, 1000);
        settings.crouched_height = greater(CROUCHED_SHARE * settings.body.height, 2 * settings.body.radius);
        settings.max_drop = HUGE_VAL;
    }
    return settings;
}
