/// A set of triangles, and questions to ask of it. Faces block from both sides. parts.h adds things that move.
/// No query allocates or writes to the world, so any number of threads may share one between changes to it.
#ifndef ROOMWALK_WORLD_H
#define ROOMWALK_WORLD_H

#include "base.h"

typedef struct rw_world rw_world;

typedef struct rw_mesh {
    const float *vertices; ///< x, y, z for each vertex
    size_t vertex_count;
    const uint32_t *indices; ///< three for each triangle, in either winding; triangles of no area are fine
    size_t triangle_count;   ///< may be zero
} rw_mesh;

/// Whether a face's bounds overlap a body's on each axis. Only a face with all three can block.
typedef struct rw_flags {
    bool x, y, z;
} rw_flags;

typedef struct rw_hit {
    bool blocked;        ///< when false, `fraction` is 1 and `contact` is unset
    bool started_inside; ///< the body overlapped a face by over 0.01 mm before it moved; `fraction` is 0
    double fraction;     ///< of the move that is free, to within 0.001 mm of the face
    rw_contact contact;
} rw_hit;

/// What a query leaves out. Zeroed, it leaves out only parts that have no layer.
typedef struct rw_filter {
    uint32_t ignored_layers; ///< a part counts if it has any other layer; part 0 has RW_FIXED_LAYER
    rw_part_id ignored_part; ///< such as the body of the walker that asks; 0 for none
} rw_filter;

#define RW_FIXED_LAYER 1u

typedef void rw_face_visitor(void *context, uint32_t face, const rw_vec3 corners[3]);

/// Builds a world from a copy of the mesh. Fails with RW_BAD_NUMBER, RW_BAD_INDEX, RW_TOO_LARGE or RW_OUT_OF_MEMORY.
RW_API rw_status rw_world_create(rw_mesh mesh, rw_world **world);

/// Frees a world, which no walker may use afterwards. Takes null.
RW_API void rw_world_destroy(rw_world *world);

/// A box round every face, parts included; all zero for an empty world.
RW_API rw_box rw_world_bounds(const rw_world *world);

/// The memory that the world holds, with its own mesh but not the shapes of its parts.
RW_API size_t rw_world_bytes(const rw_world *world);

/// Calls `visit` once for each face whose bounds touch `box`, parts included, in no promised order.
RW_API void rw_world_visit(const rw_world *world, rw_box box, rw_face_visitor *visit, void *context);

/// The tutorial's flags: on each axis, whether `body` comes within `face` anywhere along `move`, ends included.
/// A NaN in the body or the move turns its axis's flag off.
RW_API rw_flags rw_face_flags(rw_box face, rw_capsule body, rw_vec3 move);

/// Sets `fits` to whether the body overlaps no face by more than 0.01 mm. Fails with RW_BAD_NUMBER.
RW_API rw_status rw_body_fits(const rw_world *world, rw_capsule body, bool *fits);

/// Finds the first face that stops the body along `move`. A face that the body touches at the start stops it only if
/// the move presses into it. Fails with RW_BAD_NUMBER, also for a position or move of over 1,000 km.
RW_API rw_status rw_sweep_capsule(const rw_world *world, rw_capsule body, rw_vec3 move, rw_hit *hit);

/// As rw_sweep_capsule, for a sphere.
RW_API rw_status rw_sweep_sphere(const rw_world *world, rw_vec3 centre, double radius, rw_vec3 move, rw_hit *hit);

/// Finds the first face between `origin` and `origin + move`, ends included. No ray slips between two faces that
/// share an edge, unless they are smaller than a millionth of their distance. Fails as rw_sweep_capsule does.
RW_API rw_status rw_cast_ray(const rw_world *world, rw_vec3 origin, rw_vec3 move, rw_hit *hit);

/// As rw_sweep_capsule and rw_cast_ray, with a filter.
RW_API rw_status rw_sweep_filtered(const rw_world *world, rw_filter filter, rw_capsule body, rw_vec3 move, rw_hit *hit);
RW_API rw_status rw_cast_filtered(const rw_world *world, rw_filter filter, rw_vec3 origin, rw_vec3 move, rw_hit *hit);

#endif
