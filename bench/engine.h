// What the benchmark asks of each collision engine. All have the library's default body.
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include <roomwalk/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *name;
    void *(*build)(rw_mesh mesh);
    void (*destroy)(void *world);
    void (*place)(void *world, rw_vec3 feet);
    rw_vec3 (*step)(void *world, rw_vec3 velocity, double seconds); // returns the feet
    double (*sweep)(void *world, rw_vec3 feet, rw_vec3 move);       // these two return the free fraction
    double (*ray)(void *world, rw_vec3 origin, rw_vec3 move);
} engine;

// Embree has no step or sweep.
extern const engine OURS, JOLT, BULLET, EMBREE;

// Which of the processor's vector paths the worlds that OURS builds from now on are to use, from 0 for the quickest.
// Returns its name, or null past the last.
const char *choose_our_path(int number);

#ifdef __cplusplus
}
#endif

#endif
