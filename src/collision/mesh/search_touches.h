// The search for what a shape touches where it is. Part of search.c.
#ifndef COLLISION_MESH_SEARCH_TOUCHES_H
#define COLLISION_MESH_SEARCH_TOUCHES_H

#include "face_tests.h"
#include "flags.h"

typedef struct {
    int size;
    uint32_t child[TREE_STACK];
} child_stack;

LANES_INLINE void stack_root(child_stack *stack)
{
    stack->size = 1;
    stack->child[0] = 0;
}

// The next leaf whose box is in reach; null after the last.
LANES_INLINE const tree_leaf *next_leaf_in_reach(const face_tree *tree, const round_box *reach, child_stack *stack)
{
    while (stack->size > 0) {
        const uint32_t child = stack->child[--stack->size];
        if (child & TREE_LEAF) {
            return tree_leaf_at(tree, child);
        }
        const tree_node *node = &tree->nodes[child];
        unsigned left = 0;
        for (int first = 0; first < TREE_WIDTH; first += FLOATS) {
            left |= flagged(load_boxes(node, first), reach) << first;
        }
        while (left) {
            stack->child[stack->size++] = node->child[take_lowest(&left)];
        }
    }
    return NULL;
}

// Unpacks the leaf, and returns a bit for each face that is flagged.
LANES_INLINE unsigned flag_leaf(const tree_leaf *leaf, const round_box *reach, face_block *block)
{
    unsigned flags = 0;
    for (int first = 0; first < TREE_WIDTH; first += FLOATS) {
        unpack_leaf(leaf, first, block);
        flags |= flagged_faces(load_faces(block, first), reach) << first;
    }
    return flags & first_bits(leaf->face_count);
}

static void keep_face(nearby_faces *nearby, const face_block *from, int place, uint32_t number)
{
    face_block *block = &nearby->blocks[nearby->count / TREE_WIDTH];
    const int slot = nearby->count++ % TREE_WIDTH;
    block->face[slot] = number;
    for (int corner = 0; corner < 3; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            block->corners[corner][axis][slot] = from->corners[corner][axis][place];
        }
    }
}

static void find_nearby(const face_tree *tree, const shape *body, double margin, nearby_faces *nearby)
{
    nearby->centre = body->base;
    nearby->margin = 0;
    nearby->count = 0;
    const placed_tree where = {.tree = tree};
    const probe sought = probe_of(&where, body, margin, v3(0, 0, 0));
    const round_box reach = round_box_of(&sought);
    const lanes reach_square = lanes_of((body->radius + margin) * (body->radius + margin));
    child_stack stack;
    stack_root(&stack);
    for (const tree_leaf *leaf; (leaf = next_leaf_in_reach(tree, &reach, &stack));) {
        face_block block;
        for (unsigned flags = flag_leaf(leaf, &reach, &block); flags;) {
            const lane_choice chosen = choose_lanes(&flags);
            const approach near =
                face_approach(chosen_faces(&block, &chosen, &where, body->base), lanes_of(body->length), chosen.real);
            for (unsigned left = chosen.real & lanes_bits(lanes_at_most(near.square, reach_square)); left;) {
                if (nearby->count == NEARBY_BLOCKS * TREE_WIDTH) {
                    return;
                }
                const int place = chosen.face[take_lowest(&left)];
                keep_face(nearby, &block, place, leaf->face[place]);
            }
        }
    }
    nearby->margin = margin;
}

typedef struct {
    const placed_tree *where;
    const shape *body;
    double min_up, kerb_level, reach_square;
    touch_set *found;
} touch_search;

LANES_INLINE void touch_faces(const touch_search *search, const face_block *block, const lane_choice *chosen,
                              const uint32_t *numbers)
{
    const shape *body = search->body;
    const approach near =
        face_approach(chosen_faces(block, chosen, search->where, body->base), lanes_of(body->length), chosen->real);
    unsigned in_reach = chosen->real & lanes_bits(lanes_at_most(near.square, lanes_of(search->reach_square)));
    if (in_reach && search->kerb_level > 0) {
        in_reach &= lanes_bits(lanes_less(near.level, lanes_of(search->kerb_level)) &
                               lanes_less(near.offset.y * near.offset.y, lanes_of(PLANE_ROUNDING)));
    }
    if (!in_reach) {
        return;
    }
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
        t.face = numbers[chosen->face[lane]];
        t.part = search->where->part;
        if (is_touch) {
            touches_add(search->found, &t);
        }
        if (is_ground) {
            touches_offer_ground(search->found, &t, drop[lane]);
        }
    }
}

// Not inlined, since the exact test is long.
static void touch_block(const touch_search *search, const face_block *block, unsigned flags, const uint32_t *numbers)
{
    while (flags) {
        const lane_choice chosen = choose_lanes(&flags);
        touch_faces(search, block, &chosen, numbers);
    }
}

LANES_INLINE void touch_nearby(const touch_search *search, const round_box *reach, const nearby_faces *nearby)
{
    for (int done = 0; done < nearby->count; done += TREE_WIDTH) {
        const face_block *block = &nearby->blocks[done / TREE_WIDTH];
        const int count = nearby->count - done < TREE_WIDTH ? nearby->count - done : TREE_WIDTH;
        unsigned flags = 0;
        for (int first = 0; first < count; first += FLOATS) {
            flags |= flagged_faces(load_faces(block, first), reach) << first;
        }
        touch_block(search, block, flags & first_bits(count), block->face);
    }
}

LANES_INLINE void touch_tree(const touch_search *search, round_box *reach)
{
    child_stack stack;
    stack_root(&stack);
    for (const tree_leaf *leaf; (leaf = next_leaf_in_reach(search->where->tree, reach, &stack));) {
        face_block block;
        touch_block(search, &block, flag_leaf(leaf, reach, &block), leaf->face);
        // Once the slots are full, and no ground is sought, only deeper faces matter.
        if (search->found->admitted < 0 && search->min_up > 1) {
            const probe deeper = probe_of(search->where, search->body, search->found->admitted, v3(0, 0, 0));
            *reach = round_box_of(&deeper);
        }
    }
}

static void find_touches(const placed_tree *where, const nearby_faces *nearby, const shape *body, ground_search ground,
                         touch_set *found)
{
    const double margin = greater(ground.depth, TOUCH_GAP);
    const touch_search search = {
        where, body, ground.min_up, ground.kerb_level, (body->radius + margin) * (body->radius + margin), found};
    const probe sought = probe_of(where, body, margin, v3(0, 0, 0));
    round_box reach = round_box_of(&sought);
    if (nearby && is_within_nearby(nearby, body->base, margin)) {
        touch_nearby(&search, &reach, nearby);
    } else {
        touch_tree(&search, &reach);
    }
}

#endif
