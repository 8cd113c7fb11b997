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

extern const engine OURS, JOLT, BULLET;

#ifdef __cplusplus
}
#endif

#endif
