// A world: one mesh that never moves, and parts. A part is a posed shape, or the body of a walker.
#ifndef COLLISION_WORLD_WORLD_H
#define COLLISION_WORLD_WORLD_H

#include "base/pose.h"
#include "box_tree.h"
#include "collision/mesh/search.h"

#include <roomwalk/walker.h>

struct rw_shape {
    face_tree tree;
    double reach; // no vertex is further from the origin
};

// With neither a mesh nor a walker, its id is free.
typedef struct {
    rw_box bounds;     // over the whole of its last move
    uint64_t moved_at; // the number of that move in the world; 0 if it was placed
    uint32_t layers;
    bool is_turned; // or scaled
    rw_walker *walker;
    shape body;
    const rw_shape *mesh;
    rw_pose from, to;
    transform was, place; // those two poses
    double radians;       // no less than the greatest rate of turn in that move
} part;

struct rw_world {
    face_tree tree;
    const search_path *search;
    part *parts;                     // by id, so the first is not used
    uint32_t part_count, first_free; // no id is free below `first_free`
    box_tree boxes;
    uint64_t move_count;
};

static inline bool has_parts(const rw_world *world)
{
    return world->boxes.root != NO_NODE;
}

static inline bool is_mesh_part(const rw_world *world, rw_part_id id)
{
    return id > 0 && id < world->part_count && world->parts[id].mesh;
}

static inline rw_box shape_bounds(const shape *body, double margin)
{
    return box_grown((rw_box){body->base, v3_raised(body->base, body->length)}, body->radius + margin);
}

// No vertex is further than this from the part's origin during its last move.
static inline double part_reach(const part *thing)
{
    const rw_vec3 scale = v3_max(v3_abs(thing->from.scale), v3_abs(thing->to.scale));
    return thing->mesh->reach * greater(scale.x, greater(scale.y, scale.z));
}

rw_status rw_tree_create(rw_mesh mesh, face_tree *tree);

// These are for the bodies of walkers. Adding is false when out of memory.
bool rw_body_part_add(rw_world *world, rw_walker *walker, shape body, uint32_t layers, rw_part_id *id);
void rw_body_part_move(rw_world *world, rw_part_id id, shape body);
void rw_part_free(rw_world *world, rw_part_id id);

#endif
