// The searches of the tree that all movement and every query come down to. search.c is compiled once for each
// instruction set, and a world picks the best that the processor has.
#ifndef COLLISION_MESH_SEARCH_H
#define COLLISION_MESH_SEARCH_H

#include "base/transform.h"
#include "touch.h"
#include "tree.h"

// All points within `radius` of the segment that rises `length` from `base`.
typedef struct {
    rw_vec3 base;
    double length, radius;
} shape;

// A tree, and where it stands.
typedef struct {
    const face_tree *tree;
    rw_vec3 origin;
    const transform *turn; // its axes; null if they are the world's
    rw_part_id part;
} placed_tree;

// Ties go to the lower part and face, so the answer does not depend on the order of the search.
static inline bool comes_first(const rw_hit *hit, double fraction, rw_part_id part, uint32_t face)
{
    const rw_contact *old = &hit->contact;
    const bool is_lower = part == old->part ? face < old->face : part < old->part;
    return fraction < hit->fraction || (fraction == hit->fraction && (!hit->blocked || is_lower));
}

// A face that the body starts inside outranks any that it only meets.
static inline bool outranks(const rw_hit *hit, bool is_inside, double fraction, rw_part_id part, uint32_t face)
{
    return is_inside == hit->started_inside ? comes_first(hit, fraction, part, face) : is_inside;
}

// How far below a shape to look for ground, and the least y of a normal that counts as such.
typedef struct {
    double depth, min_up;
    double kerb_level; // if positive, only faces that are less level than this count, and only beside the axis
} ground_search;

// Newton's method halves the error of a grazing sweep each round, and does far better on any other.
enum { MAX_SWEEP_ROUNDS = 64 };

enum { NEARBY_BLOCKS = 6 };

typedef struct {
    float corners[3][3][TREE_WIDTH]; // by corner and axis
    uint32_t face[TREE_WIDTH];
} face_block;

// Every face within `margin` of a shape at `centre`, kept from step to step to save walking the tree. Where there are
// too many to keep, the margin is zero, and searches use the tree.
typedef struct {
    rw_vec3 centre;
    double margin;
    int count;
    face_block blocks[NEARBY_BLOCKS];
} nearby_faces;

static inline bool is_within_nearby(const nearby_faces *nearby, rw_vec3 base, double margin)
{
    const double left = nearby->margin - margin;
    return left > 0 && v3_square(v3_sub(base, nearby->centre)) < left * left;
}

// All but `nearby` add to what has been found so far, so that one search can go through many trees.
typedef struct {
    void (*nearby)(const face_tree *tree, const shape *body, double margin, nearby_faces *found);
    // `nearby` may be null; it must be of a shape at least as large, and the tree must be as it was built.
    void (*touches)(const placed_tree *where, const nearby_faces *nearby, const shape *body, ground_search ground,
                    touch_set *found);
    // Reports `started_inside` for an overlap of more than `allowed`.
    void (*sweep)(const placed_tree *where, const shape *body, const rw_vec3 *move, double allowed, rw_hit *hit);
    void (*ray)(const placed_tree *where, const rw_vec3 *origin, const rw_vec3 *move, rw_hit *hit);
} search_path;

extern const search_path rw_search_portable, rw_search_avx2, rw_search_avx512;

enum { MAX_SEARCH_PATHS = 3 };

// The paths that this processor can run, quickest first.
int rw_search_paths(const search_path *paths[MAX_SEARCH_PATHS]);

#endif
