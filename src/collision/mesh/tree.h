// The tree of bounds: eight children to a node and eight faces to a leaf, laid out so that one vector tests them all.
#ifndef COLLISION_MESH_TREE_H
#define COLLISION_MESH_TREE_H

#include <roomwalk/world.h>

enum {
    TREE_WIDTH = 8,
    TREE_MAX_DEPTH = 36,
    TREE_STACK = TREE_MAX_DEPTH * TREE_WIDTH,
    // A vector load reads this many floats from a leaf's coordinates, however few it has.
    LEAF_OVERREAD = 32,
};

#define TREE_LEAF 0x80000000u

typedef struct {
    float sides[2][3][TREE_WIDTH]; // low and high, by axis; inside out where there is no child
    uint32_t child[TREE_WIDTH];    // a node's number, or TREE_LEAF and an offset into `leaves`
} tree_node;

// Each leaf has its own copy of the vertices that it uses, which is smaller than indices and one fetch nearer.
typedef struct {
    uint32_t face[TREE_WIDTH];     // a short leaf repeats its last face
    uint8_t corner[3][TREE_WIDTH]; // vertex numbers within the leaf
    uint16_t face_count, vertex_count;
    float coordinates[]; // every x, then every y, then every z
} tree_leaf;

typedef struct {
    tree_node *nodes; // the root is first
    float *leaves;
    size_t node_count, leaf_floats;
    rw_box bounds;
    double extent; // no coordinate is larger
} face_tree;

// The mesh must be valid. False when out of memory.
bool rw_tree_build(rw_mesh mesh, face_tree *tree);
void rw_tree_free(face_tree *tree);

static inline const tree_leaf *tree_leaf_at(const face_tree *tree, uint32_t child)
{
    return (const tree_leaf *)(tree->leaves + (child & ~TREE_LEAF));
}

static inline rw_vec3 leaf_corner(const tree_leaf *leaf, int face, int corner)
{
    const float *x = leaf->coordinates + leaf->corner[corner][face];
    const size_t stride = leaf->vertex_count;
    return (rw_vec3){(double)x[0], (double)x[stride], (double)x[2 * stride]};
}

#endif
