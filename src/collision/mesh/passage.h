// The way through a tree along a move, nearest first. The flags of each axis come on for a span of the move, and a box
// is entered when all three are. Part of search.c.
#ifndef COLLISION_MESH_PASSAGE_H
#define COLLISION_MESH_PASSAGE_H

#include "flags.h"

typedef struct {
    floats3 inverse_move;
    floats3 ahead, behind; // the probe's sides, with and against the move
    size_t front[3];       // of a node, by axis: the one of its `sides` that the move meets first
} passage;

// Zero counts as positive.
LANES_INLINE rw_vec3 v3_signs(rw_vec3 a)
{
    return v3(copysign(1, a.x + 0.0), copysign(1, a.y + 0.0), copysign(1, a.z + 0.0));
}

LANES_INLINE passage passage_of(const probe *body)
{
    const rw_vec3 way = v3_signs(body->move);
    const rw_vec3 reach = v3(way.x * (body->half.x + body->radius), way.y * (body->half.y + body->radius),
                             way.z * (body->half.z + body->radius));
    const floats3 move = floats3_of(v3_along(body->move, way, 1e-20));
    return (passage){{1 / move.x, 1 / move.y, 1 / move.z},
                     floats3_of(v3_add(body->centre, reach)),
                     floats3_of(v3_sub(body->centre, reach)),
                     {signbit(way.x) != 0, signbit(way.y) != 0, signbit(way.z) != 0}};
}

// Shares of the move.
typedef struct {
    floats entry, exit;
} span;

LANES_INLINE span span_between(const passage *way, floats3 front, floats3 rear, floats limit)
{
    const floats3 on = floats3_sub(front, way->ahead);
    const floats3 off = floats3_sub(rear, way->behind);
    const floats3 inverse = way->inverse_move;
    return (span){
        floats_max(floats_max(on.x * inverse.x, on.y * inverse.y), floats_max(on.z * inverse.z, floats_of(0))),
        floats_min(floats_min(off.x * inverse.x, off.y * inverse.y), floats_min(off.z * inverse.z, limit))};
}

LANES_INLINE floats3 load_facing(const tree_node *node, const passage *way, size_t side, int first)
{
    const float(*const sides)[3][TREE_WIDTH] = node->sides;
    return (floats3){floats_load(&sides[way->front[0] ^ side][0][first]),
                     floats_load(&sides[way->front[1] ^ side][1][first]),
                     floats_load(&sides[way->front[2] ^ side][2][first])};
}

// A child in the low half, and in the high half the bits of its entry, which order it as the float does.
typedef uint64_t queued_child;

typedef struct {
    size_t size;
    queued_child at[TREE_STACK];
} ordered_stack;

LANES_INLINE void start_at_root(ordered_stack *stack)
{
    stack->size = 1;
    stack->at[0] = 0;
}

LANES_INLINE queued_child queued(uint32_t child, float entry)
{
    uint32_t bits;
    memcpy(&bits, &entry, sizeof bits);
    return (queued_child)bits << 32 | child;
}

// Stacks the children in `met`, of which there must be some, but for the nearest. Returns that.
LANES_INLINE uint32_t take_nearest(const tree_node *node, unsigned met, const float *entries, queued_child **top)
{
    int place = take_lowest(&met);
    if (!met) {
        return node->child[place];
    }
    queued_child nearest = queued(node->child[place], entries[place]);
    queued_child *const siblings = *top;
    do {
        place = take_lowest(&met);
        const queued_child next = queued(node->child[place], entries[place]);
        queued_child further = next < nearest ? nearest : next;
        nearest = next < nearest ? next : nearest;
        // Without a branch on the order, which no processor can foresee.
        for (queued_child *slot = siblings; slot < *top; slot++) {
            const queued_child old = *slot;
            *slot = old < further ? further : old;
            further = old < further ? old : further;
        }
        *(*top)++ = further;
    } while (met);
    return (uint32_t)nearest;
}

// The next leaf that is entered by `limit`; null after the last. Unless it is null, `swept` holds all that is left of
// the move, and rules out the corners of the boxes, which a round body does not reach.
LANES_INLINE const tree_leaf *next_leaf(const face_tree *tree, const passage *way, const round_box *swept,
                                        ordered_stack *stack, float limit)
{
    const queued_child last = queued(UINT32_MAX, limit);
    queued_child *top = stack->at + stack->size;
    while (top > stack->at) {
        if (*--top > last) {
            continue;
        }
        uint32_t child = (uint32_t)*top;
        unsigned met = 1;
        while (met && !(child & TREE_LEAF)) {
            const tree_node *node = &tree->nodes[child];
            float entries[TREE_WIDTH];
            met = 0;
            for (int first = 0; first < TREE_WIDTH; first += FLOATS) {
                const span inside = span_between(way, load_facing(node, way, 0, first),
                                                 load_facing(node, way, 1, first), floats_of(limit));
                floats_store(entries + first, inside.entry);
                met |= (~floats_less(inside.exit, inside.entry) &
                        (swept ? flagged(load_boxes(node, first), swept) : ALL_FLOATS))
                       << first;
            }
            child = met ? take_nearest(node, met, entries, &top) : child;
        }
        if (met) {
            stack->size = (size_t)(top - stack->at);
            return tree_leaf_at(tree, child);
        }
    }
    return NULL;
}

#endif
