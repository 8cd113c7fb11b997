#include "measure.h"
#include "platform/clock.h"

#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void judge_step(const course *route, rw_vec3 from, rw_vec3 to, results *found)
{
    static const double TOLERANCE = 0.001;
    const rw_settings body = rw_default_settings(RW_MODE_WALK);
    bool fits = false;
    rw_hit crossing = {0};
    rw_body_fits(route->judge,
                 (rw_capsule){v3_raised(to, TOLERANCE), body.radius - TOLERANCE, body.height - 2 * TOLERANCE}, &fits);
    rw_cast_ray(route->judge, v3_raised(from, body.height / 2), v3_sub(to, from), &crossing);
    found->penetrations += !fits;
    found->escapes += crossing.blocked;
    found->distance += v3_length(v3_horizontal(v3_sub(to, from)));
    found->climb += greater(to.y - from.y, 0);
}

// Keeps each step's least time, which leaves out interruptions. Judges the walk if `found` is not null.
static void walk(const engine *tested, void *world, const course *route, double *times, results *found)
{
    const double lowest = rw_world_bounds(route->judge).min.y - 1;
    rw_vec3 feet = {0};
    for (int i = 0; i < route->count; i++) {
        if (i % LEG_STEPS == 0 || feet.y < lowest) {
            tested->place(world, feet = route->steps[i].start);
        }
        const double started = seconds_now();
        const rw_vec3 next = tested->step(world, route->steps[i].velocity, 1.0 / STEPS_PER_SECOND);
        times[i] = lesser(found ? HUGE_VAL : times[i], (seconds_now() - started) * 1e6);
        if (found) {
            judge_step(route, feet, next, found);
        }
        feet = next;
    }
}

static void time_steps(const engine *tested, void *world, const course *route, int rounds, results *found)
{
    double *times = calloc((size_t)route->count, sizeof *times);
    for (int round = 0; round < rounds; round++) {
        walk(tested, world, route, times, round == 0 ? found : NULL);
    }
    qsort(times, (size_t)route->count, sizeof *times, ascending);
    for (int i = 0; i < route->count; i++) {
        found->microseconds[MEASURE_STEP] += times[i] / route->count;
    }
    found->microseconds[MEASURE_STEP_P99] = times[route->count * 99 / 100];
    found->microseconds[MEASURE_STEP_WORST] = times[route->count - 1];
    free(times);
}

static double time_queries(const engine *tested, void *world, const course *route, measure_kind kind, int rounds,
                           double *share)
{
    double best = HUGE_VAL;
    for (int round = 0; round < rounds; round++) {
        const double started = seconds_now();
        double sum = 0;
        for (const course_step *s = route->steps; s < route->steps + route->count; s++) {
            sum += kind == MEASURE_SWEEP ? tested->sweep(world, s->feet, v3_scale(s->direction, 2))
                                         : tested->ray(world, v3_raised(s->feet, 1.6), v3_scale(s->direction, 20));
        }
        best = lesser(best, (seconds_now() - started) * 1e6 / route->count);
        *share = sum / route->count;
    }
    return best;
}

results measure(const engine *tested, const course *route, int rounds)
{
    results found = {.microseconds[MEASURE_BUILD] = HUGE_VAL};
    void *world = NULL;
    for (int round = 0; round < rounds; round++) {
        if (world) {
            tested->destroy(world);
        }
        const double started = seconds_now();
        world = tested->build(route->mesh);
        found.microseconds[MEASURE_BUILD] = lesser(found.microseconds[MEASURE_BUILD], (seconds_now() - started) * 1e6);
    }
    if (tested->step) {
        time_steps(tested, world, route, rounds, &found);
        found.microseconds[MEASURE_SWEEP] =
            time_queries(tested, world, route, MEASURE_SWEEP, rounds, &found.sweep_share);
    }
    found.microseconds[MEASURE_RAY] = time_queries(tested, world, route, MEASURE_RAY, rounds, &found.ray_share);
    tested->destroy(world);
    return found;
}
