#include "body.h"
#include "base/vec.h"

const char *const MODE_NAMES[MODE_COUNT] = {"classic", "fly", "walk"};

body_options default_body(void)
{
    const rw_settings person = rw_default_settings(RW_MODE_WALK);
    return (body_options){(double)NAN,      person.height, person.step_height,
                          person.max_slope, (double)NAN,   person.gravity};
}

rw_settings body_settings(body_options body, rw_mode mode)
{
    rw_settings settings = rw_default_settings(mode);
    if (!isnan(body.radius)) {
        settings.radius = body.radius;
    }
    if (mode == RW_MODE_CLASSIC) {
        settings.height = 2 * settings.radius;
        settings.eye_depth = settings.radius;
    } else {
        settings.height = body.height;
        settings.eye_depth = lesser(settings.eye_depth, body.height / 4);
    }
    settings.step_height = body.step_height;
    settings.max_slope = body.max_slope;
    if (!isnan(body.jump_height)) {
        settings.jump_speed = sqrt(2 * body.gravity * body.jump_height);
    } else if (body.gravity != settings.gravity) {
        settings.jump_speed *= sqrt(body.gravity / settings.gravity);
    }
    settings.gravity = body.gravity;
    return settings;
}
