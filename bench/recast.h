// Recast and Detour, for the default body.
#ifndef BENCH_RECAST_H
#define BENCH_RECAST_H

#include <roomwalk/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

// Null if the scene is beyond one tile's limits; the time has been spent even then.
void *recast_build(rw_mesh mesh, double cell);
void recast_route(void *built, rw_vec3 from, rw_vec3 to);
void recast_destroy(void *built);

#ifdef __cplusplus
}
#endif

#endif
