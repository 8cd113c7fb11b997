// cmocka, and comparisons that fail for NaN, which its own do not.
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "meshes.h"

#include <stdio.h>
#include <stdlib.h>

#define TEST(name) static void name(__attribute__((unused)) void **unused_state)

#define assert_between(value, low, high)                                                                               \
    do {                                                                                                               \
        const double checked = (value);                                                                                \
        if (!within(checked, low, high)) {                                                                             \
            fail_msg("%s is %.9g, outside %.9g to %.9g", #value, checked, (double)(low), (double)(high));              \
        }                                                                                                              \
    } while (0)

#define assert_near(value, expected, tolerance)                                                                        \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_ok(status) assert_int_equal(status, RW_OK)

// Opens a table of test data and skips its header.
static inline FILE *open_table(const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char header[256];
    assert_non_null(fgets(header, sizeof header, file));
    return file;
}

static inline rw_world *world_of(const test_mesh *mesh)
{
    rw_world *world = NULL;
    assert_ok(rw_world_create(mesh_view(mesh), &world));
    return world;
}

// A mesh, its world and one walker in it.
typedef struct {
    test_mesh mesh;
    rw_world *world;
    rw_walker *walker;
} stage;

static inline stage stage_open(test_mesh mesh, rw_settings settings, rw_vec3 feet)
{
    stage made = {mesh, world_of(&mesh), NULL};
    assert_ok(rw_walker_create(made.world, settings, feet, &made.walker));
    return made;
}

static inline void stage_close(stage *s)
{
    rw_walker_destroy(s->walker);
    rw_world_destroy(s->world);
    mesh_free(&s->mesh);
}

static inline rw_state step(const stage *s, rw_vec3 velocity, double seconds)
{
    assert_ok(rw_walker_step(s->walker, (rw_intent){velocity, false}, seconds));
    return rw_walker_state(s->walker);
}

#endif
