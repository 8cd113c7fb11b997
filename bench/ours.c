#include "collision/world/world.h"
#include "engine.h"

#include <stdlib.h>

typedef struct {
    rw_world *world;
    rw_walker *walker;
    rw_settings body;
} ours;

static const search_path *chosen_path;

const char *choose_our_path(int number)
{
    static const char *const FROM_SLOWEST[MAX_SEARCH_PATHS] = {"portable", "AVX2", "AVX-512"};
    const search_path *paths[MAX_SEARCH_PATHS];
    const int count = rw_search_paths(paths);
    chosen_path = number < count ? paths[number] : NULL;
    return number < count ? FROM_SLOWEST[count - 1 - number] : NULL;
}

static void *build(rw_mesh mesh)
{
    ours *self = calloc(1, sizeof *self);
    if (!self || rw_world_create(mesh, &self->world) != RW_OK) {
        abort();
    }
    self->world->search = chosen_path;
    self->body = rw_default_settings(RW_MODE_WALK);
    return self;
}

static void destroy(void *world)
{
    ours *self = world;
    rw_walker_destroy(self->walker);
    rw_world_destroy(self->world);
    free(self);
}

static void place(void *world, rw_vec3 feet)
{
    ours *self = world;
    rw_walker_destroy(self->walker);
    if (rw_walker_create(self->world, self->body, feet, &self->walker) != RW_OK) {
        abort();
    }
}

static rw_vec3 step(void *world, rw_vec3 velocity, double seconds)
{
    const ours *self = world;
    rw_walker_step(self->walker, (rw_intent){velocity, false}, seconds);
    return rw_walker_state(self->walker).body.feet;
}

static double sweep(void *world, rw_vec3 feet, rw_vec3 move)
{
    const ours *self = world;
    rw_hit hit;
    rw_sweep_capsule(self->world, (rw_capsule){feet, self->body.radius, self->body.height}, move, &hit);
    return hit.fraction;
}

static double ray(void *world, rw_vec3 origin, rw_vec3 move)
{
    rw_hit hit;
    rw_cast_ray(((const ours *)world)->world, origin, move, &hit);
    return hit.fraction;
}

const engine OURS = {"ours", build, destroy, place, step, sweep, ray};
