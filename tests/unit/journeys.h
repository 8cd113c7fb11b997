// Holds a key for a while, for the tests of movement.
#ifndef TESTS_UNIT_JOURNEYS_H
#define TESTS_UNIT_JOURNEYS_H

#include "check.h"

static const double TICK = 1.0 / 120;

static inline stage open_walk(test_mesh mesh, rw_vec3 feet)
{
    return stage_open(mesh, rw_default_settings(RW_MODE_WALK), feet);
}

static inline test_mesh floor_with_box(rw_vec3 min, rw_vec3 max)
{
    test_mesh mesh = mesh_floor();
    mesh_add_box(&mesh, min, max);
    return mesh;
}

typedef struct {
    rw_state end;
    double highest;
    int airborne_ticks;
} journey;

static inline journey hold(const stage *s, rw_intent intent, double seconds, double tick)
{
    journey made = {.highest = -HUGE_VAL};
    for (int i = (int)ceil(seconds / tick); i > 0; i--) {
        assert_ok(rw_walker_step(s->walker, intent, tick));
        made.end = rw_walker_state(s->walker);
        assert_false(made.end.restored);
        made.highest = greater(made.highest, made.end.body.feet.y);
        made.airborne_ticks += !made.end.grounded;
    }
    return made;
}

static inline journey go(const stage *s, rw_vec3 velocity, double seconds)
{
    return hold(s, (rw_intent){velocity, false}, seconds, TICK);
}

static inline stage open_profile(uint64_t *seed, const rw_vec2 *profile, int count, double noise)
{
    const stage s =
        open_walk(mesh_noisy_profile(seed, profile, count, 3, noise > 0 ? 0.03 : 1, noise), v3(0.5, 0.01, 1.5));
    assert_true(go(&s, v3(0, 0, 0), 0.1).end.grounded);
    return s;
}

#endif
