#include "box_tree.h"

#include <stdlib.h>
#include <string.h>

// Metres: a tenth of a second of walking.
static const double SPARE_ROOM = 0.15;
// A leaf whose box has this many times the area that it needs is fitted again.
static const double MAX_SLACK = 3;

static bool is_leaf(uint32_t node)
{
    return node % 2 == 0;
}

// Rounding never changes the order of two numbers, so boxes that touch still do as floats.
static float_box rounded(rw_box box)
{
    return (float_box){{(float)box.min.x, (float)box.min.y, (float)box.min.z, 0},
                       {(float)box.max.x, (float)box.max.y, (float)box.max.z, 0}};
}

static bool has_any(int4 flags)
{
    uint64_t halves[2];
    memcpy(halves, &flags, sizeof halves);
    return (halves[0] | halves[1]) != 0;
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
    node->box = float_box_union(tree->nodes[node->child[0]].box, tree->nodes[node->child[1]].box);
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
        const float_box lowered = nodes[nodes[top].child[1 - choice / 2]].box;
        const float_box staying = nodes[nodes[inner].child[1 - choice % 2]].box;
        const double gain = (double)half_area(nodes[inner].box) - (double)half_area(float_box_union(lowered, staying));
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
static uint32_t find_sibling(const box_tree *tree, float_box box)
{
    uint32_t node = tree->root;
    while (!is_leaf(node)) {
        double costs[2];
        for (int side = 0; side < 2; side++) {
            const uint32_t child = tree->nodes[node].child[side];
            const float_box own = tree->nodes[child].box;
            costs[side] = (double)half_area(float_box_union(own, box)) -
                          (is_leaf(child) ? 0 : (double)half_area(own) - (double)half_area(box));
        }
        if ((double)half_area(tree->nodes[node].box) <= lesser(costs[0], costs[1])) {
            break;
        }
        node = tree->nodes[node].child[costs[1] < costs[0] ? 1 : 0];
    }
    return node;
}

void rw_box_tree_add(box_tree *tree, uint32_t item, rw_box box)
{
    const uint32_t leaf = 2 * item;
    tree->nodes[leaf] = (box_node){.box = rounded(box_grown(box, SPARE_ROOM)), .parent = NO_NODE};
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
    const float_box roomy = tree->nodes[(size_t)2 * item].box;
    const float_box needed = rounded(box);
    if (has_any((needed.min < roomy.min) | (needed.max > roomy.max)) ||
        (double)half_area(roomy) > MAX_SLACK * (double)half_area(rounded(box_grown(box, SPARE_ROOM)))) {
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

typedef struct {
    const box_node *nodes;
    const box_probe *probe;
    float_box swept;
    item_visitor *visit;
    void *context;
} tree_search;

static bool may_meet(const tree_search *search, uint32_t node)
{
    // More than a float's rounding at the edge of the world.
    static const double ROUNDING = 0.01;
    const float_box *box = &search->nodes[node].box;
    if (has_any((box->min > search->swept.max) | (box->max < search->swept.min))) {
        return false;
    }
    if (search->probe->limit == 0) {
        return true;
    }
    const rw_box wide = {{(double)box->min[0], (double)box->min[1], (double)box->min[2]},
                         {(double)box->max[0], (double)box->max[1], (double)box->max[2]}};
    const rw_box grown = box_grown(wide, ROUNDING);
    return rw_probe_meets(search->probe, &grown);
}

// The list of branches still to search is filled without a jump. Only a tree too deep for it needs another call.
static void search_below(const tree_search *search, uint32_t top)
{
    enum { MAX_WAITING = 48 };
    uint32_t waiting[MAX_WAITING + 2];
    waiting[0] = top;
    for (int count = 1; count > 0;) {
        const uint32_t node = waiting[--count];
        if (is_leaf(node)) {
            search->visit(search->context, node / 2);
        } else if (count >= MAX_WAITING) {
            search_below(search, node);
        } else {
            for (int side = 0; side < 2; side++) {
                waiting[count] = search->nodes[node].child[side];
                count += may_meet(search, waiting[count]) ? 1 : 0;
            }
        }
    }
}

void rw_box_tree_search(const box_tree *tree, const box_probe *probe, item_visitor *visit, void *context)
{
    const rw_vec3 move = v3_scale(probe->move, probe->limit);
    const rw_box swept = box_union(probe->box, (rw_box){v3_add(probe->box.min, move), v3_add(probe->box.max, move)});
    if (tree->root != NO_NODE) {
        search_below(&(tree_search){tree->nodes, probe, rounded(swept), visit, context}, tree->root);
    }
}
