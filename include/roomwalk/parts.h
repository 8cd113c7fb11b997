/// Things that move: lifts, platforms, doors and rams. A part is a shape, a pose and layer bits.
///
/// In each tick, first move the parts and then step every walker. A moving part carries or pushes a walker at any speed
/// and never passes through it, unless that leaves the walker no room and it is crushed.
///
/// The functions that take a world change it, so no other thread may be using it. Those that take an id fail with
/// RW_BAD_INDEX if it names no part that they can change.
#ifndef ROOMWALK_PARTS_H
#define ROOMWALK_PARTS_H

#include "world.h"

/// An immutable mesh that any number of parts, in any worlds, may share.
typedef struct rw_shape rw_shape;

typedef struct rw_quaternion {
    double x, y, z, w;
} rw_quaternion;

/// A shape is scaled, then turned about its own origin, and then moved. So put a door's origin on its hinge.
typedef struct rw_pose {
    rw_vec3 position;
    rw_quaternion rotation; ///< of any length but zero
    rw_vec3 scale;          ///< may be negative or zero
} rw_pose;

/// Upright and unscaled, and turned anticlockwise as seen from above.
RW_API rw_pose rw_pose_at(rw_vec3 position, double degrees);

/// Builds a shape from a copy of the mesh. Fails as rw_world_create does.
RW_API rw_status rw_shape_create(rw_mesh mesh, rw_shape **shape);

/// Frees a shape, which no part may still have. Takes null.
RW_API void rw_shape_destroy(rw_shape *shape);

/// Adds a part, and gives it the lowest id that is free. Fails with RW_OUT_OF_MEMORY, or as rw_part_place does.
RW_API rw_status rw_part_add(rw_world *world, const rw_shape *shape, rw_pose pose, uint32_t layers, rw_part_id *id);

/// Moves a part in a straight line, turning it the short way. Queries see it there at once, and each walker follows the
/// move during its next step. A walker that misses a move takes it as rw_part_place. Fails as that does.
RW_API rw_status rw_part_move(rw_world *world, rw_part_id id, rw_pose pose);

/// Puts a part somewhere at once, carrying and pushing nothing on the way. A walker that it lands on steps aside by up
/// to its radius, or else is crushed. Fails with RW_BAD_NUMBER, or RW_TOO_LARGE beyond RW_MAX_COORDINATE.
RW_API rw_status rw_part_place(rw_world *world, rw_part_id id, rw_pose pose);

/// With no layer, a part blocks nothing. This also takes the id of a walker's body.
RW_API rw_status rw_part_set_layers(rw_world *world, rw_part_id id, uint32_t layers);

RW_API rw_status rw_part_remove(rw_world *world, rw_part_id id);

#endif
