// Flag: the first test of the collision step, on eight boxes or faces at a time. A face is flagged if the body comes
// within its extent on X, on Y and on Z, as in the tutorial, and within reach of its plane. It is done in floats and in
// the tree's own coordinates, on a body that is grown by more than their rounding, so it may flag too much and never
// too little. face_tests.h confirms.
#ifndef COLLISION_MESH_FLAGS_H
#define COLLISION_MESH_FLAGS_H

#include "floats.h"
#include "search.h"

// Sixteen times a float's rounding. No test here rounds more than a few times.
static const double FLOAT_ROUNDING = 0x1p-20;

// What a search is for, in a tree's coordinates: all within `radius` of a box that makes a move.
typedef struct {
    rw_vec3 centre, half, move;
    double radius;
} probe;

// Into a tree that is turned or scaled, where the body is no longer upright or round.
static probe probe_turned(const placed_tree *where, probe seen)
{
    const transform back = transform_inverse(where->turn);
    const probe made = {transform_direction(&back, seen.centre),
                        transform_half_size(&back, v3_along(seen.half, v3(1, 1, 1), seen.radius)),
                        transform_direction(&back, seen.move), 0};
    const bool is_flat = !v3_within(made.centre, 1e12) || !v3_within(made.half, 1e12) || !v3_within(made.move, 1e12);
    return is_flat ? (probe){.half = v3_scale(v3(1, 1, 1), where->tree->extent)} : made;
}

LANES_INLINE probe probe_of(const placed_tree *where, const shape *body, double margin, rw_vec3 move)
{
    probe made = {v3_raised(v3_sub(body->base, where->origin), body->length / 2), v3(0, body->length / 2, 0), move,
                  body->radius + margin + 2 * SWEEP_SKIN};
    if (where->turn) {
        made = probe_turned(where, made);
    }
    // However long the move, only the part of it that is near the tree matters.
    const double size = v3_largest(v3_add(v3_abs(made.centre), made.half));
    made.radius += FLOAT_ROUNDING * (size + made.radius + where->tree->extent);
    return made;
}

LANES_INLINE floats3 floats3_of(rw_vec3 v)
{
    return (floats3){floats_of((float)v.x), floats_of((float)v.y), floats_of((float)v.z)};
}

// A probe in every lane.
typedef struct {
    floats3 centre, half;
    floats radius;
} round_box;

LANES_INLINE round_box round_box_of(const probe *body)
{
    return (round_box){floats3_of(body->centre), floats3_of(body->half), floats_of((float)body->radius)};
}

typedef struct {
    floats3 min, max;
} box_floats;

typedef struct {
    floats3 a, b, c;
} face_floats;

LANES_INLINE floats3 load_side(const float side[3][TREE_WIDTH], int first)
{
    return (floats3){floats_load(&side[0][first]), floats_load(&side[1][first]), floats_load(&side[2][first])};
}

LANES_INLINE box_floats load_boxes(const tree_node *node, int first)
{
    return (box_floats){load_side(node->sides[0], first), load_side(node->sides[1], first)};
}

LANES_INLINE face_floats load_faces(const face_block *block, int first)
{
    return (face_floats){load_side(block->corners[0], first), load_side(block->corners[1], first),
                         load_side(block->corners[2], first)};
}

LANES_INLINE floats pick_coordinate(const tree_leaf *leaf, int corner, int axis, int first)
{
    return floats_pick(leaf->coordinates + (size_t)axis * leaf->vertex_count, &leaf->corner[corner][first]);
}

// Leaves out the faces' numbers.
LANES_INLINE void unpack_leaf(const tree_leaf *leaf, int first, face_block *block)
{
    for (int corner = 0; corner < 3; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            floats_store(&block->corners[corner][axis][first], pick_coordinate(leaf, corner, axis, first));
        }
    }
}

LANES_INLINE box_floats face_extents(face_floats f)
{
    return (box_floats){floats3_min(f.a, floats3_min(f.b, f.c)), floats3_max(f.a, floats3_max(f.b, f.c))};
}

// A bit for each lane.
enum { ALL_FLOATS = (1 << FLOATS) - 1 };

// The three flags at once, with the body's corners rounded off as a capsule's are.
LANES_INLINE unsigned flagged(box_floats bounds, const round_box *body)
{
    const floats3 beyond = floats3_max(floats3_sub(bounds.min, body->centre), floats3_sub(body->centre, bounds.max));
    const floats3 distance = floats3_max(floats3_sub(beyond, body->half), (floats3){0});
    return ALL_FLOATS ^ floats_less(body->radius * body->radius, floats3_dot(distance, distance));
}

// Along any axis: the least and the most that the body's centre can move and be level with a face. In units of the
// axis's length, which is never quite zero.
typedef struct {
    floats least, most;
} overlap;

LANES_INLINE overlap overlap_along(floats3 axis, face_floats f, const round_box *body)
{
    const floats a = floats3_dot(axis, floats3_sub(f.a, body->centre));
    const floats b = floats3_dot(axis, floats3_sub(f.b, body->centre));
    const floats c = floats3_dot(axis, floats3_sub(f.c, body->centre));
    const floats reach =
        floats3_dot(floats3_abs(axis), body->half) + body->radius * floats_sqrt(floats3_dot(axis, axis) + 1e-30f);
    return (overlap){floats_min(a, floats_min(b, c)) - reach, floats_max(a, floats_max(b, c)) + reach};
}

LANES_INLINE floats3 face_normals(face_floats f)
{
    return floats3_cross(floats3_sub(f.b, f.a), floats3_sub(f.c, f.a));
}

LANES_INLINE unsigned flagged_faces(face_floats faces, const round_box *body)
{
    const unsigned flags = flagged(face_extents(faces), body);
    if (flags == 0) {
        return 0;
    }
    const overlap plane = overlap_along(face_normals(faces), faces, body);
    return flags & ~floats_less(floats_of(0), floats_max(plane.least, -plane.most));
}

LANES_INLINE unsigned first_bits(int count)
{
    return (1u << count) - 1;
}

#endif
