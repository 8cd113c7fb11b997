// A stage with parts in it.
#ifndef TESTS_UNIT_RIGS_H
#define TESTS_UNIT_RIGS_H

#include "base/pose.h"
#include "journeys.h"

static inline rw_shape *box_shape(rw_vec3 min, rw_vec3 max)
{
    test_mesh mesh = {0};
    mesh_add_box(&mesh, min, max);
    rw_shape *made = NULL;
    assert_ok(rw_shape_create(mesh_view(&mesh), &made));
    mesh_free(&mesh);
    return made;
}

static inline rw_pose random_pose(uint64_t *seed, rw_box box)
{
    const rw_vec3 position = random_point(seed, box);
    const rw_vec3 axis = random_direction(seed);
    return (rw_pose){position, {axis.x, axis.y, axis.z, random_between(seed, -1, 1)}, {1, 1, 1}};
}

// Adds the faces as they stand in that pose.
static inline void mesh_add_posed(test_mesh *to, const test_mesh *mesh, const rw_pose *pose)
{
    const transform place = transform_of_pose(pose);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        mesh_add_triangle(to, transform_point(&place, mesh_corner_at(mesh, i, 0)),
                          transform_point(&place, mesh_corner_at(mesh, i, 1)),
                          transform_point(&place, mesh_corner_at(mesh, i, 2)));
    }
}

// Other bodies are not in the oracle's mesh.
static inline double gap_between(rw_capsule a, rw_capsule b)
{
    const double above = a.feet.y + a.radius - (b.feet.y + b.height - b.radius);
    const double below = b.feet.y + b.radius - (a.feet.y + a.height - a.radius);
    const rw_vec3 apart = {a.feet.x - b.feet.x, greater(0, greater(above, below)), a.feet.z - b.feet.z};
    return v3_length(apart) - a.radius - b.radius;
}

static inline rw_walker *joined_walker(rw_world *world, rw_vec3 feet)
{
    rw_walker *made = NULL;
    assert_ok(rw_walker_create(world, rw_default_settings(RW_MODE_WALK), feet, &made));
    assert_ok(rw_walker_join(made, world, 2, &(rw_part_id){0}));
    return made;
}

#endif
