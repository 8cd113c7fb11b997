#include "course.h"
#include "base/viewpoint.h"

#include <stdlib.h>

static const double SPEED = 3;
// Clear of the floor by more than any engine's gap.
static const double LIFT = 0.05;
enum { STRETCH_STEPS = 100, TRIES = 300 };

static rw_vec3 random_velocity(uint64_t *seed)
{
    return v3_scale(heading_of(random_between(seed, 0, 360)), SPEED);
}

static rw_state advance(rw_walker *walker, rw_vec3 velocity, int steps)
{
    for (int i = 0; i < steps; i++) {
        rw_walker_step(walker, (rw_intent){velocity, false}, 1.0 / STEPS_PER_SECOND);
    }
    return rw_walker_state(walker);
}

static bool has_room(const rw_world *world, rw_capsule body)
{
    bool fits = false;
    rw_body_fits(world, (rw_capsule){v3_raised(body.feet, LIFT / 4), body.radius + LIFT, body.height + 2 * LIFT},
                 &fits);
    return fits;
}

// Wanders from home to a roomy place; for `climbs`, one from which the first stretch gains half a metre on foot.
static course_step choose_start(const rw_world *world, rw_walker *walker, rw_vec3 home, bool climbs, uint64_t *seed)
{
    course_step first = {.start = v3_raised(home, LIFT), .velocity = random_velocity(seed)};
    rw_walker_place(walker, home);
    for (int attempt = 0; attempt < TRIES; attempt++) {
        const rw_state state = advance(walker, random_velocity(seed), STRETCH_STEPS / 2);
        if (!state.grounded || !has_room(world, state.body)) {
            continue;
        }
        first = (course_step){.start = v3_raised(state.body.feet, LIFT), .velocity = random_velocity(seed)};
        if (!climbs || advance(walker, first.velocity, STRETCH_STEPS).body.feet.y > first.start.y + 0.5) {
            break;
        }
        rw_walker_place(walker, attempt % 10 ? state.body.feet : home);
    }
    return first;
}

course course_plan(rw_mesh mesh, const rw_world *world, rw_vec3 home, int legs)
{
    const course made = {mesh, world, calloc((size_t)legs * LEG_STEPS, sizeof(course_step)), legs * LEG_STEPS};
    rw_walker *walker = NULL;
    if (!made.steps || rw_walker_create(world, rw_default_settings(RW_MODE_WALK), home, &walker) != RW_OK) {
        abort();
    }
    uint64_t seed = 1;
    course_step step = {0};
    for (int i = 0; i < made.count; i++) {
        if (i % LEG_STEPS == 0) {
            step = choose_start(world, walker, home, i / LEG_STEPS % 2 == 0, &seed);
            step.feet = step.start;
            rw_walker_place(walker, step.start);
        } else if (i % STRETCH_STEPS == 0) {
            step.velocity = random_velocity(&seed);
        }
        const rw_capsule body = advance(walker, step.velocity, 1).body;
        step.feet = has_room(world, body) ? v3_raised(body.feet, LIFT) : step.feet;
        step.direction = random_direction(&seed);
        made.steps[i] = step;
    }
    rw_walker_destroy(walker);
    return made;
}
