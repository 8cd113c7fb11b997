// A tree of boxes that may come, go and move: how the parts near a place are found. Each leaf's box has room to spare,
// so most moves change nothing.
#ifndef COLLISION_WORLD_BOX_TREE_H
#define COLLISION_WORLD_BOX_TREE_H

#include "base/float_box.h"
#include "base/vec.h"

#define NO_NODE UINT32_MAX

// Item i has the leaf 2i. The odd nodes are the inner ones.
typedef struct {
    float_box box;
    uint32_t parent; // of a spare inner node, the next such
    uint32_t child[2];
} box_node;

typedef struct {
    box_node *nodes;
    uint32_t capacity; // in items
    uint32_t root, spare;
} box_tree;

static const box_tree EMPTY_BOX_TREE = {NULL, 0, NO_NODE, NO_NODE};

// Makes space for more items. False when out of memory. `free(tree.nodes)` ends the tree.
bool rw_box_tree_grow(box_tree *tree, uint32_t capacity);

void rw_box_tree_add(box_tree *tree, uint32_t item, rw_box box);
void rw_box_tree_remove(box_tree *tree, uint32_t item);
void rw_box_tree_move(box_tree *tree, uint32_t item, rw_box box);

// A box that slides along a move, as far as the share `limit` of it.
typedef struct {
    rw_box box;
    rw_vec3 move;
    double limit;
} box_probe;

bool rw_probe_meets(const box_probe *probe, const rw_box *box);

// Calls `visit` for each item that the probe may meet, in no promised order. It may lower the probe's limit.
typedef void item_visitor(void *context, uint32_t item);
void rw_box_tree_search(const box_tree *tree, const box_probe *probe, item_visitor *visit, void *context);

#endif
