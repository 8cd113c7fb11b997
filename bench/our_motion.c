#include "meshes.h"
#include "motion.h"

#include <stdlib.h>

typedef struct {
    motion_scene scene;
    rw_world *world;
    rw_shape **shapes;
    rw_walker **walkers;
} ours;

static void check(rw_status status)
{
    if (status != RW_OK) {
        abort();
    }
}

static rw_pose pose_of(box_pose at)
{
    return rw_pose_at(at.centre, at.radians / RADIANS_PER_DEGREE);
}

static void *build(const motion_scene *scene)
{
    ours *self = calloc(1, sizeof *self);
    *self = (ours){*scene, NULL, calloc((size_t)scene->box_count + 1, sizeof(rw_shape *)),
                   calloc((size_t)scene->walker_count, sizeof(rw_walker *))};
    check(rw_world_create(scene->floor, &self->world));
    for (int i = 0; i < scene->box_count; i++) {
        test_mesh box = {0};
        mesh_add_box(&box, v3_scale(scene->half_sizes[i], -1), scene->half_sizes[i]);
        check(rw_shape_create(mesh_view(&box), &self->shapes[i]));
        check(rw_part_add(self->world, self->shapes[i], pose_of(scene->poses[i]), 1, &(rw_part_id){0}));
        mesh_free(&box);
    }
    for (int i = 0; i < scene->walker_count; i++) {
        check(rw_walker_create(self->world, rw_default_settings(RW_MODE_WALK), scene->feet[i], &self->walkers[i]));
        if (scene->walker_count > 1) {
            check(rw_walker_join(self->walkers[i], self->world, 1, &(rw_part_id){0}));
        }
    }
    return self;
}

static void destroy(void *world)
{
    ours *self = world;
    for (int i = 0; i < self->scene.walker_count; i++) {
        rw_walker_destroy(self->walkers[i]);
    }
    rw_world_destroy(self->world);
    for (int i = 0; i < self->scene.box_count; i++) {
        rw_shape_destroy(self->shapes[i]);
    }
    free((void *)self->shapes);
    free((void *)self->walkers);
    free(self);
}

static void move_boxes(void *world, const box_pose *poses, double seconds)
{
    (void)seconds;
    const ours *self = world;
    for (int i = 0; i < self->scene.box_count; i++) {
        rw_part_move(self->world, (rw_part_id)i + 1, pose_of(poses[i]));
    }
}

static rw_vec3 step(void *world, int walker, rw_vec3 velocity, double seconds)
{
    const ours *self = world;
    rw_walker_step(self->walkers[walker], (rw_intent){velocity, false}, seconds);
    return rw_walker_state(self->walkers[walker]).body.feet;
}

const motion_engine OUR_MOTION = {"ours", build, destroy, move_boxes, step};
