// The search for what a shape touches where it is. Part of search.c.
#ifndef COLLISION_MESH_SEARCH_TOUCHES_H
#define COLLISION_MESH_SEARCH_TOUCHES_H

#include "face_tests.h"
#include "search.h"

typedef struct {
    lanes3 base;
    lanes length, reach_square;
} reach_lanes;

LANES_INLINE reach_lanes reach_of(const shape *body, double margin)
{
    const double reach = body->radius + margin;
    return (reach_lanes){lanes3_of(body->base), lanes_of(body->length), lanes_of(reach * reach)};
}

// Flag, then confirm. Returns the lanes that are in reach, and sets `near` if there are any.
LANES_INLINE unsigned faces_in_reach(const reach_lanes *reach, face_lanes faces, approach *near)
{
    if (!flagged(face_bounds(faces), reach->length, reach->reach_square)) {
        return 0;
    }
    *near = face_approach(faces, reach->length);
    return lanes_bits(lanes_at_most(near->square, reach->reach_square));
}

typedef struct {
    int size;
    uint32_t child[TREE_STACK];
} child_stack;

// The next leaf whose box is in reach; null after the last. The stack starts with the root.
LANES_INLINE const tree_leaf *next_leaf_in_reach(const face_tree *tree, const reach_lanes *reach, child_stack *stack)
{
    while (stack->size > 0) {
        const uint32_t child = stack->child[--stack->size];
        if (child & TREE_LEAF) {
            return tree_leaf_at(tree, child);
        }
        const tree_node *node = &tree->nodes[child];
        for (int first = 0; first < TREE_WIDTH; first += LANES) {
            for (unsigned left = flagged(load_boxes(node, first, reach->base), reach->length, reach->reach_square);
                 left;) {
                stack->child[stack->size++] = node->child[first + take_lowest(&left)];
            }
        }
    }
    return NULL;
}

static void keep_face(nearby_faces *nearby, face_ref face)
{
    nearby_block *block = &nearby->blocks[nearby->count / TREE_WIDTH];
    const int slot = nearby->count++ % TREE_WIDTH;
    block->refs[slot] = face;
    for (int corner = 0; corner < 3; corner++) {
        const rw_vec3 point = leaf_corner(face.leaf, face.lane, corner);
        block->corners[corner][0][slot] = (float)point.x;
        block->corners[corner][1][slot] = (float)point.y;
        block->corners[corner][2][slot] = (float)point.z;
    }
}

static void find_nearby(const face_tree *tree, const shape *body, double margin, nearby_faces *nearby)
{
    nearby->centre = body->base;
    nearby->margin = 0;
    nearby->count = 0;
    const reach_lanes reach = reach_of(body, margin);
    child_stack stack;
    stack.size = 1;
    stack.child[0] = 0;
    for (const tree_leaf *leaf; (leaf = next_leaf_in_reach(tree, &reach, &stack));) {
        for (int first = 0; first < leaf->face_count; first += LANES) {
            approach near;
            unsigned left = faces_in_reach(&reach, load_faces(leaf, first, reach.base), &near);
            for (left &= lanes_below(leaf->face_count, first); left;) {
                if (nearby->count == NEARBY_BLOCKS * TREE_WIDTH) {
                    return;
                }
                keep_face(nearby, (face_ref){leaf, first + take_lowest(&left)});
            }
        }
    }
    nearby->margin = margin;
}

typedef struct {
    const shape *body;
    double min_up;
    touch_set *found;
    touch below;
    double drop; // to `below`; negative when it is sunk into
} touch_search;

// The faces are at `refs` if that is not null, and otherwise from `first` on in a leaf.
LANES_INLINE void touch_faces(touch_search *search, const reach_lanes *reach, face_lanes faces, unsigned real,
                              const face_ref *refs, face_ref first)
{
    approach near;
    const unsigned in_reach = faces_in_reach(reach, faces, &near) & real;
    if (!in_reach) {
        return;
    }
    const shape *body = search->body;
    const lanes distance = lanes_sqrt(near.square);
    const lanes gap = distance - body->radius;
    const unsigned touching = lanes_bits(lanes_less(gap, lanes_of(search->found->admitted)));
    const unsigned ground = lanes_bits(lanes_less(distance * search->min_up, near.offset.y));
    const lanes drop = gap * (distance / near.offset.y);
    const unsigned higher = ground & lanes_bits(lanes_less(drop, lanes_of(search->drop)));
    for (unsigned left = in_reach & (touching | higher); left;) {
        const int lane = take_lowest(&left);
        const bool is_touch = gap[lane] < search->found->admitted;
        const bool is_ground = (ground >> lane & 1) && drop[lane] < search->drop;
        if (!is_touch && !is_ground) {
            continue;
        }
        touch t = touch_in_lane(&near, distance, lane, body->base, body->radius);
        t.face = refs ? refs[lane] : (face_ref){first.leaf, first.lane + lane};
        if (is_touch) {
            touches_add(search->found, &t);
        }
        if (is_ground) {
            search->below = t;
            search->drop = drop[lane];
        }
    }
}

LANES_INLINE void touch_nearby(touch_search *search, const reach_lanes *reach, const nearby_faces *nearby)
{
    for (int i = 0; i < nearby->count; i += LANES) {
        const nearby_block *block = &nearby->blocks[i / TREE_WIDTH];
        const int first = i % TREE_WIDTH;
        const face_lanes faces = {load_side(block->corners[0], first), load_side(block->corners[1], first),
                                  load_side(block->corners[2], first)};
        touch_faces(search, reach, faces_from(faces, reach->base), lanes_below(nearby->count, i), block->refs + first,
                    (face_ref){0});
    }
}

LANES_INLINE void touch_tree(touch_search *search, const reach_lanes *reach, const face_tree *tree)
{
    child_stack stack;
    stack.size = 1;
    stack.child[0] = 0;
    for (const tree_leaf *leaf; (leaf = next_leaf_in_reach(tree, reach, &stack));) {
        for (int first = 0; first < leaf->face_count; first += LANES) {
            touch_faces(search, reach, load_faces(leaf, first, reach->base), lanes_below(leaf->face_count, first), NULL,
                        (face_ref){leaf, first});
        }
    }
}

static void find_touches(const face_tree *tree, const nearby_faces *nearby, const shape *body, ground_search ground,
                         touch_set *found)
{
    touch_search search;
    search.body = body;
    search.min_up = ground.min_up;
    search.found = found;
    search.drop = HUGE_VAL;
    touches_clear(found);
    const double margin = greater(ground.depth, TOUCH_GAP);
    const reach_lanes reach = reach_of(body, margin);
    if (nearby && is_within_nearby(nearby, body->base, margin)) {
        touch_nearby(&search, &reach, nearby);
    } else {
        touch_tree(&search, &reach, tree);
    }
    if (search.drop < HUGE_VAL && search.below.gap >= found->admitted) {
        found->at[found->count++] = search.below;
    }
}

#endif
