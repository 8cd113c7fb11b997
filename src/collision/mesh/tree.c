// Builds the tree from the top. A large mesh is sorted along a space-filling curve and cut where the curve jumps; a
// smaller one can afford to choose each cut by area.
#include "tree.h"
#include "base/transform.h"
#include "face_split.h"

#include <stdlib.h>
#include <string.h>

enum {
    BOTTOM_NODE_FACES = TREE_WIDTH * TREE_WIDTH, // as many as fit in a node of leaves
    LEAF_HEADER = sizeof(tree_leaf) / sizeof(float),
    LEAF_VERTICES = 3 * TREE_WIDTH,
    // From here down, runs are cut in half, which ends within TREE_MAX_DEPTH for any mesh.
    UNEVEN_DEPTH = 24,
    MOST_CUT_BY_AREA = 100000, // faces
    // First guesses at a tree's size, from real meshes. It grows if they are too small.
    USUAL_FACES_PER_NODE = 40,
    USUAL_FLOATS_PER_FACE = 6,
};

typedef struct {
    keyed_face *faces;
    size_t count;
} face_run;

typedef struct {
    const rw_mesh *mesh;
    face_tree *tree;
    keyed_face *scratch;
    float_box *boxes; // by face number; null for a mesh that is sorted
    size_t node_capacity, leaf_capacity;
    uint8_t seen[4096]; // by a hash of a position, the leaf vertex that last had it
} builder;

static bool reserve(void **items, size_t *capacity, size_t count, size_t item_size)
{
    if (count <= *capacity) {
        return true;
    }
    void *grown = realloc(*items, (count + count / 2) * item_size);
    if (grown) {
        *items = grown;
        *capacity = count + count / 2;
    }
    return grown != NULL;
}

// Memory for `nodes` more nodes and `floats` more of leaves.
static bool reserve_tree(builder *build, size_t nodes, size_t floats)
{
    face_tree *tree = build->tree;
    void *node_memory = tree->nodes;
    void *leaf_memory = tree->leaves;
    const bool made = reserve(&node_memory, &build->node_capacity, tree->node_count + nodes, sizeof(tree_node)) &&
                      reserve(&leaf_memory, &build->leaf_capacity, tree->leaf_floats + floats, sizeof(float));
    tree->nodes = node_memory;
    tree->leaves = leaf_memory;
    return made;
}

// Shares vertices by position, so a mesh that repeats them for its normals costs no more than one that does not.
static inline uint8_t share_vertex(builder *build, float4 *vertices, uint8_t *count, float4 vertex)
{
    const int4 bits = (int4)vertex;
    const uint32_t hash =
        ((uint32_t)bits[0] * 0x9E3779B1u + (uint32_t)bits[1] * 0x85EBCA77u + (uint32_t)bits[2] * 0xC2B2AE3Du) >> 20;
    const uint8_t old = build->seen[hash];
    const int4 same = vertices[old] == vertex;
    // Half the vertices are known, in no pattern, so a branch here would be mispredicted all the time. The mask has
    // every bit set for a known vertex and none for a new one; a known one is written too, and later overwritten.
    const int known_mask = (old < *count ? -1 : 0) & same[0] & same[1] & same[2];
    const int new_mask = ~known_mask;
    const uint8_t number = (uint8_t)((old & known_mask) | (*count & new_mask));
    vertices[*count] = vertex;
    *count = (uint8_t)(*count + (1 & new_mask));
    build->seen[hash] = number;
    return number;
}

static uint32_t add_leaf(builder *build, face_run run, float_box *box)
{
    face_tree *tree = build->tree;
    const uint32_t child = TREE_LEAF | (uint32_t)tree->leaf_floats;
    tree_leaf leaf = {.face_count = (uint16_t)run.count};
    float4 vertices[LEAF_VERTICES + 1] = {0};
    uint8_t count = 0;
    for (size_t i = 0; i < TREE_WIDTH; i++) {
        leaf.face[i] = (uint32_t)run.faces[i < run.count ? i : run.count - 1];
        for (size_t corner = 0; corner < 3; corner++) {
            leaf.corner[corner][i] =
                share_vertex(build, vertices, &count, mesh_corner(build->mesh, leaf.face[i], corner));
        }
    }
    leaf.vertex_count = count;
    float *out = tree->leaves + tree->leaf_floats;
    memcpy(out, &leaf, sizeof leaf);
    float_box bounds = EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        bounds = float_box_with(bounds, vertices[i]);
        for (size_t axis = 0; axis < 3; axis++) {
            out[LEAF_HEADER + axis * count + i] = vertices[i][axis];
        }
    }
    *box = bounds;
    tree->leaf_floats += LEAF_HEADER + 3 * (size_t)count;
    return child;
}

// How many faces come before the highest bit in which the keys differ turns on.
static size_t find_jump(const builder *build, face_run run)
{
    if (key_of(run.faces[0]) == key_of(run.faces[run.count - 1])) {
        rw_order_faces(build->mesh, run.faces, build->scratch, run.count);
    }
    const uint32_t differing = key_of(run.faces[0]) ^ key_of(run.faces[run.count - 1]);
    if (differing == 0) {
        return run.count / 2;
    }
    const uint32_t bit = 0x80000000u >> __builtin_clz(differing);
    size_t low = 0;
    size_t high = run.count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (key_of(run.faces[middle]) & bit) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return high;
}

// The last cut above the leaves is moved to a whole number of leaves, which leaves fewer of them part empty.
static size_t fill_leaves(size_t cut, size_t count)
{
    const size_t rounded = (cut + TREE_WIDTH / 2) / TREE_WIDTH * TREE_WIDTH;
    const bool splits_the_run = rounded > 0 && rounded < count;
    if (splits_the_run && rounded <= BOTTOM_NODE_FACES && count - rounded <= BOTTOM_NODE_FACES) {
        return rounded;
    }
    return cut;
}

static size_t find_cut(const builder *build, face_run run, int depth)
{
    const bool is_bottom_node = run.count <= BOTTOM_NODE_FACES;
    if (build->boxes && depth < UNEVEN_DEPTH) {
        return rw_split_by_area(build->boxes, run.faces, run.count, is_bottom_node ? TREE_WIDTH : 1);
    }
    if (is_bottom_node) {
        return TREE_WIDTH;
    }
    return fill_leaves(depth < UNEVEN_DEPTH ? find_jump(build, run) : run.count / 2, run.count);
}

// Cuts into leaves if that many faces fit in one node, and otherwise into runs that each fill a node well.
static int split(const builder *build, face_run whole, int depth, face_run parts[TREE_WIDTH])
{
    const size_t small_enough = whole.count <= BOTTOM_NODE_FACES ? TREE_WIDTH : BOTTOM_NODE_FACES;
    if (whole.count == 0) {
        return 0;
    }
    parts[0] = whole;
    int count = 1;
    for (; count < TREE_WIDTH; count++) {
        face_run *largest = parts;
        for (int i = 1; i < count; i++) {
            if (parts[i].count > largest->count) {
                largest = &parts[i];
            }
        }
        if (largest->count <= small_enough) {
            break;
        }
        const size_t cut = find_cut(build, *largest, depth);
        parts[count] = (face_run){largest->faces + cut, largest->count - cut};
        largest->count = cut;
    }
    return count;
}

static bool add_node(builder *build, face_run run, int depth, float_box *box)
{
    if (!reserve_tree(build, 1, 0)) {
        return false;
    }
    const size_t number = build->tree->node_count++;
    face_run parts[TREE_WIDTH];
    const int count = split(build, run, depth, parts);
    tree_node node = {0};
    *box = EMPTY_BOX;
    for (int i = 0; i < TREE_WIDTH; i++) {
        float_box part = EMPTY_BOX;
        if (i < count && parts[i].count > TREE_WIDTH) {
            node.child[i] = (uint32_t)build->tree->node_count;
            if (!add_node(build, parts[i], depth + 1, &part)) {
                return false;
            }
        } else if (i < count) {
            if (!reserve_tree(build, 0, LEAF_HEADER + 3 * LEAF_VERTICES + LEAF_OVERREAD)) {
                return false;
            }
            node.child[i] = add_leaf(build, parts[i], &part);
        }
        for (int axis = 0; axis < 3; axis++) {
            node.sides[0][axis][i] = part.min[axis];
            node.sides[1][axis][i] = part.max[axis];
        }
        *box = float_box_union(*box, part);
    }
    build->tree->nodes[number] = node;
    return true;
}

static void *trimmed(void *memory, size_t size)
{
    void *smaller = realloc(memory, size);
    return smaller ? smaller : memory;
}

bool rw_tree_build(rw_mesh mesh, face_tree *tree)
{
    const size_t count = mesh.triangle_count;
    *tree = (face_tree){0};
    builder build = {.mesh = &mesh, .tree = tree};
    keyed_face *faces = malloc((2 * count + 1) * sizeof *faces);
    float_box box = EMPTY_BOX;
    const bool is_sorted = count > MOST_CUT_BY_AREA;
    build.boxes = is_sorted ? NULL : malloc((count + 1) * sizeof *build.boxes);
    bool built = faces && (is_sorted || build.boxes) &&
                 reserve_tree(&build, count / USUAL_FACES_PER_NODE, USUAL_FLOATS_PER_FACE * count + LEAF_OVERREAD);
    if (built) {
        build.scratch = faces + count;
        // All keys start equal, so the first cut orders them.
        for (size_t i = 0; i < count; i++) {
            faces[i] = i;
        }
        for (uint32_t i = 0; !is_sorted && i < count; i++) {
            build.boxes[i] = mesh_face_box(&mesh, i);
        }
        built = add_node(&build, (face_run){faces, count}, 0, &box);
    }
    free(faces);
    free(build.boxes);
    if (!built) {
        rw_tree_free(tree);
        return false;
    }
    memset(tree->leaves + tree->leaf_floats, 0, LEAF_OVERREAD * sizeof(float));
    tree->leaf_floats += LEAF_OVERREAD;
    tree->leaves = trimmed(tree->leaves, tree->leaf_floats * sizeof(float));
    tree->nodes = trimmed(tree->nodes, tree->node_count * sizeof(tree_node));
    if (count > 0) {
        tree->bounds = (rw_box){{(double)box.min[0], (double)box.min[1], (double)box.min[2]},
                                {(double)box.max[0], (double)box.max[1], (double)box.max[2]}};
        tree->extent = v3_largest(v3_max(v3_abs(tree->bounds.min), v3_abs(tree->bounds.max)));
    }
    return true;
}

void rw_tree_free(face_tree *tree)
{
    free(tree->nodes);
    free(tree->leaves);
}
