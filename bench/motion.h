// What the benchmark of moving things asks of each engine: a floor, boxes that move, and walkers that block each other.
#ifndef BENCH_MOTION_H
#define BENCH_MOTION_H

#include <roomwalk/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    rw_vec3 centre;
    double radians; // about the upright
} box_pose;

typedef struct {
    rw_mesh floor;
    int box_count, walker_count;
    const rw_vec3 *half_sizes;
    const box_pose *poses;
    const rw_vec3 *feet;
} motion_scene;

typedef struct {
    const char *name;
    void *(*build)(const motion_scene *scene);
    void (*destroy)(void *world);
    void (*move_boxes)(void *world, const box_pose *poses, double seconds);
    rw_vec3 (*step)(void *world, int walker, rw_vec3 velocity, double seconds); // returns the feet
} motion_engine;

// Jolt has two ways for characters to meet: a list of them all, or a body inside each.
extern const motion_engine OUR_MOTION, JOLT_WITH_LIST, JOLT_WITH_BODIES;

#ifdef __cplusplus
}
#endif

#endif
