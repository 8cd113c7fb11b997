// Explores: all walks first, as they are cheap and make most jumps needless, and then the jumps.
#include "explorer.h"

#include <stdlib.h>

// In radii. Two places in one square are then less than the body's width apart, so no wall can be between them.
static const double SPACING = 1.38;

rw_reach_settings rw_default_reach_settings(rw_settings body)
{
    return (rw_reach_settings){.body = body,
                               .speed = 2.5,
                               .crouched_height = body.height,
                               .max_drop = body.step_height,
                               .tick = 1.0 / 120,
                               .range = HUGE_VAL};
}

static bool are_valid(const rw_reach_settings *s)
{
    return rw_settings_are_valid(s->body) && s->body.mode == RW_MODE_WALK && within(s->speed, 0.01, MAX_SPEED) &&
           within(s->jumping_speed, 0, MAX_SPEED) && within(s->crouched_height, 2 * s->body.radius, s->body.height) &&
           s->max_drop >= 0 && within(s->tick, 0.001, 0.1) && s->range >= 0;
}

static void explore(explorer *self, rw_vec3 feet)
{
    rw_reach *reach = self->reach;
    const rw_reach_settings *settings = &reach->settings;
    // Put down at the height that it has there, and only then crouched.
    rw_settings start = settings->body;
    rw_scout_begin(&self->scout, reach->world, start, start.height);
    reach->status = rw_walker_place(&self->scout, feet);
    if (reach->status == RW_NO_ROOM ||
        v3_distance(self->scout.base, v3_raised(feet, start.radius)) > start.radius / 2) {
        start.height = settings->crouched_height;
        start.eye_depth = lesser(start.eye_depth, start.height / 2);
        rw_scout_begin(&self->scout, reach->world, start, start.height);
        reach->status = rw_walker_place(&self->scout, feet);
    }
    if (reach->status == RW_OK && !rw_scout_settle(&self->scout, reach->lowest)) {
        reach->status = RW_NO_ROOM;
    }
    const stand first = stand_of(&self->scout);
    rw_add_node(reach, &first, RW_NO_SPOT);
    rw_scout_begin(&self->scout, reach->world, settings->body, settings->crouched_height);
    rw_explore_walks(self);
    if (settings->jumping_speed > 0 && settings->body.jump_speed > 0 && settings->body.gravity > 0) {
        rw_explore_jumps(self);
    } else {
        rw_explore_ways_back(self);
    }
}

rw_status rw_reach_create(const rw_world *world, rw_reach_settings settings, rw_vec3 feet, rw_reach **reach)
{
    if (!are_valid(&settings)) {
        return RW_BAD_NUMBER;
    }
    rw_reach *made = malloc(sizeof *made);
    if (!made) {
        return RW_OUT_OF_MEMORY;
    }
    *made = (rw_reach){.world = world,
                       .settings = settings,
                       .spacing = SPACING * settings.body.radius,
                       .lowest = rw_world_bounds(world).min.y - settings.body.height};
    explore(&(explorer){.reach = made}, feet);
    const rw_status status = made->status;
    if (status == RW_OK) {
        *reach = made;
    } else {
        rw_reach_destroy(made);
    }
    return status;
}
