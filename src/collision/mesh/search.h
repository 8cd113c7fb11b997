// The searches of the tree that all movement and every query come down to. search.c is compiled once for each
// instruction set, and a world picks the best that the processor has.
#ifndef COLLISION_MESH_SEARCH_H
#define COLLISION_MESH_SEARCH_H

#include "touch.h"

// All points within `radius` of the segment that rises `length` from `base`.
typedef struct {
    rw_vec3 base;
    double length, radius;
} shape;

// How far below a shape to look for ground, and the least y of a normal that counts as such.
typedef struct {
    double depth, min_up;
} ground_search;

enum { NEARBY_BLOCKS = 6 };

typedef struct {
    float corners[3][3][TREE_WIDTH]; // by corner and axis
    face_ref refs[TREE_WIDTH];
} nearby_block;

// Every face within `margin` of a shape at `centre`, kept from step to step to save walking the tree. Where there are
// too many to keep, the margin is zero, and searches use the tree.
typedef struct {
    rw_vec3 centre;
    double margin;
    int count;
    nearby_block blocks[NEARBY_BLOCKS];
} nearby_faces;

static inline bool is_within_nearby(const nearby_faces *nearby, rw_vec3 base, double margin)
{
    const double left = nearby->margin - margin;
    return left > 0 && v3_square(v3_sub(base, nearby->centre)) < left * left;
}

typedef struct {
    void (*nearby)(const face_tree *tree, const shape *body, double margin, nearby_faces *found);
    // `nearby` may be null; it must be of a shape at least as large. Adds the nearest ground below, as a last touch
    // with a positive gap, when none is touched.
    void (*touches)(const face_tree *tree, const nearby_faces *nearby, const shape *body, ground_search ground,
                    touch_set *found);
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

#endif
