/// Floor plans: a level cut through a world, joined into outlines. A plan's (x, y) is the world's (x, z).
#ifndef ROOMWALK_SECTION_H
#define ROOMWALK_SECTION_H

#include "shapes2d.h"
#include "world.h"

#define RW_NO_OUTLINE SIZE_MAX

typedef struct rw_outline {
    rw_polygon shape; ///< at least two points
    bool closed;      ///< when false, the last point does not join the first
    bool solid;       ///< it encloses a wall or pillar, less the outlines inside it, rather than a room
    size_t parent;    ///< the smallest closed outline round this closed one, or RW_NO_OUTLINE
    size_t children;  ///< how many outlines have this one as their parent
    uint32_t face;    ///< one of the faces that it was cut from
    rw_part_id part;  ///< of that face
} rw_outline;

typedef struct rw_section {
    const rw_outline *outlines; ///< the closed ones first, each after its parent
    size_t count;
} rw_section;

/// Cuts the world at the height of `viewpoint`, which must be in free space: that tells a small room from a pillar.
/// Only reads the world. Fails with RW_BAD_NUMBER or RW_OUT_OF_MEMORY.
RW_API rw_status rw_section_create(const rw_world *world, rw_vec3 viewpoint, rw_section *section);

/// Frees the outlines and empties the section. Takes an empty one.
RW_API void rw_section_destroy(rw_section *section);

/// The solid outline whose material holds `point`, or RW_NO_OUTLINE for a point in free space.
RW_API size_t rw_section_solid_at(rw_section section, rw_vec2 point);

#endif
