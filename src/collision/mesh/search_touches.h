// The search for what a shape touches where it is. Part of search.c.
#ifndef COLLISION_MESH_SEARCH_TOUCHES_H
#define COLLISION_MESH_SEARCH_TOUCHES_H

#include "face_tests.h"
#include "search.h"

typedef struct {
    outlook from;
    lanes length, reach_square;
} reach_lanes;

LANES_INLINE reach_lanes reach_of(const placed_tree *where, const shape *body, double margin, rw_box *sought)
{
    const double reach = body->radius + margin;
    const rw_box round = box_grown((rw_box){body->base, v3_raised(body->base, body->length)}, reach);
    return (reach_lanes){outlook_of(where, body->base, round, sought), lanes_of(body->length), lanes_of(reach * reach)};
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
            for (unsigned left = flagged(load_boxes(node, first, &reach->from), reach->length, reach->reach_square);
                 left;) {
                stack->child[stack->size++] = node->child[first + take_lowest(&left)];
            }
        }
    }
    return NULL;
}

static void keep_face(nearby_faces *nearby, const tree_leaf *leaf, int lane)
{
    nearby_block *block = &nearby->blocks[nearby->count / TREE_WIDTH];
    const int slot = nearby->count++ % TREE_WIDTH;
    block->face[slot] = leaf->face[lane];
    for (int corner = 0; corner < 3; corner++) {
        const rw_vec3 point = leaf_corner(leaf, lane, corner);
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
    const reach_lanes reach = reach_of(&(placed_tree){0}, body, margin, NULL);
    child_stack stack;
    stack.size = 1;
    stack.child[0] = 0;
    for (const tree_leaf *leaf; (leaf = next_leaf_in_reach(tree, &reach, &stack));) {
        for (int first = 0; first < leaf->face_count; first += LANES) {
            approach near;
            unsigned left = faces_in_reach(&reach, load_faces(leaf, first, &reach.from), &near);
            for (left &= lanes_below(leaf->face_count, first); left;) {
                if (nearby->count == NEARBY_BLOCKS * TREE_WIDTH) {
                    return;
                }
                keep_face(nearby, leaf, first + take_lowest(&left));
            }
        }
    }
    nearby->margin = margin;
}

typedef struct {
    const shape *body;
    double min_up, kerb_level;
    touch_set *found;
    rw_part_id part;
} touch_search;

LANES_INLINE void touch_faces(touch_search *search, const reach_lanes *reach, face_lanes faces, unsigned real,
                              const uint32_t *numbers)
{
    approach near;
    unsigned in_reach = faces_in_reach(reach, faces, &near) & real;
    if (in_reach && search->kerb_level > 0) {
        in_reach &= lanes_bits(lanes_less(near.level, lanes_of(search->kerb_level)) &
                               lanes_less(near.offset.y * near.offset.y, lanes_of(PLANE_ROUNDING)));
    }
    if (!in_reach) {
        return;
    }
    const shape *body = search->body;
    const lanes distance = lanes_sqrt(near.square);
    const lanes gap = distance - body->radius;
    const unsigned touching = lanes_bits(lanes_less(gap, lanes_of(search->found->admitted)));
    const unsigned ground = lanes_bits(lanes_less(distance * search->min_up, near.offset.y));
    const lanes drop = gap * (distance / near.offset.y);
    const unsigned higher = ground & lanes_bits(lanes_less(drop, lanes_of(search->found->drop + SAME_GAP)));
    for (unsigned left = in_reach & (touching | higher); left;) {
        const int lane = take_lowest(&left);
        const bool is_touch = gap[lane] < search->found->admitted;
        const bool is_ground = (ground >> lane & 1) && drop[lane] < search->found->drop + SAME_GAP;
        if (!is_touch && !is_ground) {
            continue;
        }
        touch t = touch_in_lane(&near, distance, lane, body->base, body->radius);
        t.face = numbers[lane];
        t.part = search->part;
        if (is_touch) {
            touches_add(search->found, &t);
        }
        if (is_ground) {
            touches_offer_ground(search->found, &t, drop[lane]);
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
        touch_faces(search, reach, faces_from(faces, reach->from.base), lanes_below(nearby->count, i),
                    block->face + first);
    }
}

LANES_INLINE void touch_tree(touch_search *search, reach_lanes *reach, const face_tree *tree)
{
    child_stack stack;
    stack.size = 1;
    stack.child[0] = 0;
    for (const tree_leaf *leaf; (leaf = next_leaf_in_reach(tree, reach, &stack));) {
        for (int first = 0; first < leaf->face_count; first += LANES) {
            touch_faces(search, reach, load_faces(leaf, first, &reach->from), lanes_below(leaf->face_count, first),
                        leaf->face + first);
        }
        // Once the slots are full, and no ground is sought, only deeper faces matter.
        if (search->found->admitted < 0 && search->min_up > 1) {
            const double radius = search->body->radius + search->found->admitted + PLANE_ROUNDING;
            reach->reach_square = lanes_of(radius * radius);
        }
    }
}

static void find_touches(const placed_tree *where, const nearby_faces *nearby, const shape *body, ground_search ground,
                         touch_set *found)
{
    touch_search search = {body, ground.min_up, ground.kerb_level, found, where->part};
    const double margin = greater(ground.depth, TOUCH_GAP);
    rw_box sought;
    reach_lanes reach = reach_of(where, body, margin, &sought);
    if (nearby && is_within_nearby(nearby, body->base, margin)) {
        touch_nearby(&search, &reach, nearby);
    } else {
        touch_tree(&search, &reach, where->tree);
    }
}

#endif
