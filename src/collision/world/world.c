#include "world.h"

#include <float.h>
#include <stdlib.h>

const char *rw_status_text(rw_status status)
{
    switch (status) {
    case RW_OK:
        return "no error";
    case RW_BAD_NUMBER:
        return "a number is not finite, or is outside its range";
    case RW_BAD_INDEX:
        return "a vertex or a part is named that does not exist";
    case RW_TOO_LARGE:
        return "it has over 100 million triangles or 8 million spots, or reaches over 100 km from the origin";
    case RW_OUT_OF_MEMORY:
        return "out of memory";
    case RW_NO_ROOM:
        return "there is no room for the body there";
    case RW_NO_ROUTE:
        return "there is no route";
    case RW_STOPPED:
        return "it was stopped";
    }
    return "unknown status";
}

int rw_search_paths(const search_path *paths[MAX_SEARCH_PATHS])
{
    int count = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq")) {
        paths[count++] = &rw_search_avx512;
    }
    if (__builtin_cpu_supports("avx2")) {
        paths[count++] = &rw_search_avx2;
    }
#endif
    paths[count++] = &rw_search_portable;
    return count;
}

// Neither loop leaves early, so that both can be vectorised.
static rw_status check_mesh(rw_mesh mesh)
{
    if (mesh.triangle_count > RW_MAX_TRIANGLES || mesh.vertex_count > UINT32_MAX) {
        return RW_TOO_LARGE;
    }
    int bad_index = 0;
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        bad_index |= mesh.indices[i] >= (uint32_t)mesh.vertex_count;
    }
    int not_finite = 0;
    int too_far = 0;
    for (size_t i = 0; i < 3 * mesh.vertex_count; i++) {
        not_finite |= !(fabsf(mesh.vertices[i]) <= FLT_MAX);
        too_far |= fabsf(mesh.vertices[i]) > (float)RW_MAX_COORDINATE;
    }
    if (bad_index) {
        return RW_BAD_INDEX;
    }
    if (not_finite) {
        return RW_BAD_NUMBER;
    }
    return too_far ? RW_TOO_LARGE : RW_OK;
}

rw_status rw_tree_create(rw_mesh mesh, face_tree *tree)
{
    const rw_status status = check_mesh(mesh);
    return status != RW_OK || rw_tree_build(mesh, tree) ? status : RW_OUT_OF_MEMORY;
}

rw_status rw_world_create(rw_mesh mesh, rw_world **world)
{
    rw_world *made = malloc(sizeof *made);
    if (!made) {
        return RW_OUT_OF_MEMORY;
    }
    const search_path *paths[MAX_SEARCH_PATHS];
    rw_search_paths(paths);
    *made = (rw_world){.search = paths[0], .part_count = 1, .first_free = 1, .boxes = EMPTY_BOX_TREE};
    const rw_status status = rw_tree_create(mesh, &made->tree);
    if (status == RW_OK) {
        *world = made;
    } else {
        free(made);
    }
    return status;
}

void rw_world_destroy(rw_world *world)
{
    if (world) {
        rw_tree_free(&world->tree);
        free(world->parts);
        free(world->boxes.nodes);
        free(world);
    }
}

rw_box rw_world_bounds(const rw_world *world)
{
    const bool has_faces = world->tree.nodes[0].child[0] != 0;
    rw_box bounds = has_faces ? world->tree.bounds : NO_BOX;
    for (rw_part_id id = 1; id < world->part_count; id++) {
        const part *thing = &world->parts[id];
        if (thing->mesh) {
            bounds = box_union(bounds, transform_box(&thing->place, thing->mesh->tree.bounds));
        }
    }
    return box_is_empty(bounds) ? (rw_box){0} : bounds;
}

size_t rw_world_bytes(const rw_world *world)
{
    return sizeof *world + world->tree.node_count * sizeof(tree_node) + world->tree.leaf_floats * sizeof(float) +
           world->boxes.capacity * (sizeof(part) + 2 * sizeof(box_node));
}
