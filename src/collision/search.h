// The searches of the tree that all movement and every query come down to. search.c is compiled once for each
// instruction set, and a world picks the best that the processor has.
#ifndef COLLISION_SEARCH_H
#define COLLISION_SEARCH_H

#include "touch.h"

// A sweep stops up to this far inside its radius, so that a face being slid along never stops it.
static const double SWEEP_SKIN = 1e-6;

// All points within `radius` of the segment that rises `length` from `base`.
typedef struct {
    rw_vec3 base;
    double length, radius;
} shape;

// How far below a shape to look for ground, and the least y of a normal that counts as such.
typedef struct {
    double depth, min_up;
} ground_search;

typedef struct {
    // Adds the nearest ground below, as a last touch with a positive gap, when none is touched.
    void (*touches)(const face_tree *tree, const shape *body, ground_search ground, touch_set *found);
    // Reports `started_inside` for an overlap of more than `allowed`.
    void (*sweep)(const face_tree *tree, const shape *body, const rw_vec3 *move, double allowed, rw_hit *hit);
    void (*ray)(const face_tree *tree, const rw_vec3 *origin, const rw_vec3 *move, rw_hit *hit);
} search_path;

extern const search_path rw_search_portable, rw_search_avx2, rw_search_avx512;

struct rw_world {
    face_tree tree;
    const search_path *search;
};

enum { MAX_SEARCH_PATHS = 3 };

// The paths that this processor can run, quickest first.
int rw_search_paths(const search_path *paths[MAX_SEARCH_PATHS]);

// Positions and moves beyond this are refused, which keeps rounding far below SWEEP_SKIN.
static const double MAX_REACH = 1e6;

#endif
