#include "box_tree.h"

#include <stdlib.h>

// Metres: some tenths of a second of walking.
static const double SPARE_ROOM = 0.3;
// A leaf whose box has this many times the area that it needs is fitted again.
static const double MAX_SLACK = 3;

static bool is_leaf(uint32_t node)
{
    return node % 2 == 0;
}

static double half_area(rw_box box)
{
    const rw_vec3 size = v3_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

bool rw_box_tree_grow(box_tree *tree, uint32_t capacity)
{
    box_node *nodes = realloc(tree->nodes, 2 * sizeof *nodes * capacity);
    if (!nodes) {
        return false;
    }
    tree->nodes = nodes;
    for (; tree->capacity < capacity; tree->capacity++) {
        const uint32_t inner = 2 * tree->capacity + 1;
        nodes[inner].parent = tree->spare;
        tree->spare = inner;
    }
    return true;
}

static int side_of(const box_tree *tree, uint32_t node)
{
    return tree->nodes[tree->nodes[node].parent].child[1] == node ? 1 : 0;
}

static void set_child(box_tree *tree, uint32_t parent, int side, uint32_t child)
{
    tree->nodes[parent].child[side] = child;
    tree->nodes[child].parent = parent;
}

static void replace(box_tree *tree, uint32_t old, uint32_t node)
{
    if (old == tree->root) {
        tree->root = node;
        tree->nodes[node].parent = NO_NODE;
    } else {
        set_child(tree, tree->nodes[old].parent, side_of(tree, old), node);
    }
}

static void fit(box_tree *tree, uint32_t inner)
{
    box_node *node = &tree->nodes[inner];
    node->box = box_union(tree->nodes[node->child[0]].box, tree->nodes[node->child[1]].box);
}

// Swaps a child with a grandchild where that makes a box smaller. Without it, items added in a row would form a chain.
static void rotate(box_tree *tree, uint32_t top)
{
    const box_node *nodes = tree->nodes;
    double best_gain = 0;
    int best = -1;
    for (int choice = 0; choice < 4; choice++) {
        const uint32_t inner = nodes[top].child[choice / 2];
        if (is_leaf(inner)) {
            continue;
        }
        const rw_box lowered = nodes[nodes[top].child[1 - choice / 2]].box;
        const rw_box staying = nodes[nodes[inner].child[1 - choice % 2]].box;
        const double gain = half_area(nodes[inner].box) - half_area(box_union(lowered, staying));
        if (gain > best_gain) {
            best_gain = gain;
            best = choice;
        }
    }
    if (best >= 0) {
        const uint32_t inner = nodes[top].child[best / 2];
        const uint32_t raised = nodes[inner].child[best % 2];
        set_child(tree, inner, best % 2, nodes[top].child[1 - best / 2]);
        set_child(tree, top, 1 - best / 2, raised);
        fit(tree, inner);
    }
}

static void refit_from(box_tree *tree, uint32_t first)
{
    for (uint32_t node = first; node != NO_NODE; node = tree->nodes[node].parent) {
        rotate(tree, node);
        fit(tree, node);
    }
}

// Goes down by the child that grows least, until pairing the box with a whole branch is cheaper.
static uint32_t find_sibling(const box_tree *tree, rw_box box)
{
    uint32_t node = tree->root;
    while (!is_leaf(node)) {
        double costs[2];
        for (int side = 0; side < 2; side++) {
            const uint32_t child = tree->nodes[node].child[side];
            const rw_box own = tree->nodes[child].box;
            costs[side] = half_area(box_union(own, box)) - (is_leaf(child) ? 0 : half_area(own) - half_area(box));
        }
        if (half_area(tree->nodes[node].box) <= lesser(costs[0], costs[1])) {
            break;
        }
        node = tree->nodes[node].child[costs[1] < costs[0] ? 1 : 0];
    }
    return node;
}

void rw_box_tree_add(box_tree *tree, uint32_t item, rw_box box)
{
    const uint32_t leaf = 2 * item;
    tree->nodes[leaf] = (box_node){.box = box_grown(box, SPARE_ROOM), .parent = NO_NODE};
    if (tree->root == NO_NODE) {
        tree->root = leaf;
        return;
    }
    const uint32_t sibling = find_sibling(tree, tree->nodes[leaf].box);
    const uint32_t inner = tree->spare;
    tree->spare = tree->nodes[inner].parent;
    replace(tree, sibling, inner);
    set_child(tree, inner, 0, sibling);
    set_child(tree, inner, 1, leaf);
    refit_from(tree, inner);
}

void rw_box_tree_remove(box_tree *tree, uint32_t item)
{
    const uint32_t leaf = 2 * item;
    const uint32_t inner = tree->nodes[leaf].parent;
    if (inner == NO_NODE) {
        tree->root = NO_NODE;
        return;
    }
    replace(tree, inner, tree->nodes[inner].child[1 - side_of(tree, leaf)]);
    refit_from(tree, tree->nodes[inner].parent);
    tree->nodes[inner].parent = tree->spare;
    tree->spare = inner;
}

void rw_box_tree_move(box_tree *tree, uint32_t item, rw_box box)
{
    const rw_box roomy = tree->nodes[(size_t)2 * item].box;
    if (!box_holds(roomy, box) || half_area(roomy) > MAX_SLACK * half_area(box_grown(box, SPARE_ROOM))) {
        rw_box_tree_remove(tree, item);
        rw_box_tree_add(tree, item, box);
    }
}

// Narrows the span of the move to where, on one axis, it has gone between `near` and `far`.
static void narrow(double near, double far, double move, double *from, double *to)
{
    if (move == 0) {
        *to = near <= 0 && far >= 0 ? *to : -1;
    } else {
        *from = greater(*from, lesser(near / move, far / move));
        *to = lesser(*to, greater(near / move, far / move));
    }
}

bool rw_probe_meets(const box_probe *probe, const rw_box *box)
{
    if (probe->limit == 0) {
        return boxes_touch(probe->box, *box);
    }
    const rw_vec3 near = v3_sub(box->min, probe->box.max);
    const rw_vec3 far = v3_sub(box->max, probe->box.min);
    double from = 0;
    double to = probe->limit;
    narrow(near.x, far.x, probe->move.x, &from, &to);
    narrow(near.y, far.y, probe->move.y, &from, &to);
    narrow(near.z, far.z, probe->move.z, &from, &to);
    return from <= to;
}

// The branch that comes after all of this one.
static uint32_t skip(const box_tree *tree, uint32_t node)
{
    while (node != tree->root && side_of(tree, node) == 1) {
        node = tree->nodes[node].parent;
    }
    return node == tree->root ? NO_NODE : tree->nodes[tree->nodes[node].parent].child[1];
}

uint32_t rw_box_tree_next(const box_tree *tree, const box_probe *probe, uint32_t last)
{
    uint32_t node = last == NO_NODE ? tree->root : skip(tree, 2 * last);
    while (node != NO_NODE) {
        if (!rw_probe_meets(probe, &tree->nodes[node].box)) {
            node = skip(tree, node);
        } else if (is_leaf(node)) {
            return node / 2;
        } else {
            node = tree->nodes[node].child[0];
        }
    }
    return NO_NODE;
}
