// Times one engine on one course, and checks where it went.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "course.h"
#include "engine.h"

typedef enum {
    MEASURE_STEP,
    MEASURE_STEP_P99,
    MEASURE_STEP_WORST,
    MEASURE_SWEEP,
    MEASURE_RAY,
    MEASURE_BUILD,
    MEASURE_COUNT
} measure_kind;

typedef struct {
    double microseconds[MEASURE_COUNT];
    double distance, climb;        // in metres
    int penetrations;              // steps that end over 1 mm inside a face
    int escapes;                   // steps in which the body's centre crosses a face
    double sweep_share, ray_share; // the mean free fraction, which should be alike for all engines
} results;

// Each measure is the best of the rounds. Those that an engine does not have are zero.
results measure(const engine *tested, const course *route, int rounds);

#endif
