// The seeded walk, sweeps and rays that every engine gets in one scene.
#ifndef BENCH_COURSE_H
#define BENCH_COURSE_H

#include "meshes.h"

enum { STEPS_PER_SECOND = 60, LEG_STEPS = 300 };

typedef struct {
    rw_vec3 start;    // the feet are put here at the first step of each leg
    rw_vec3 velocity; // of this step
    rw_vec3 feet;     // a clear place on the walk, to sweep and cast from
    rw_vec3 direction;
} course_step;

typedef struct {
    rw_mesh mesh;
    const rw_world *judge;
    course_step *steps;
    int count;
} course;

// Legs start near `home`, and every other one heads up stairs or a ramp if there are any. Free `steps` afterwards.
course course_plan(rw_mesh mesh, const rw_world *world, rw_vec3 home, int legs);

#endif
