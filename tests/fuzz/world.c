// Builds a world from the input, cuts it, and steps a walker in it among moving parts. It must never end up inside a
// face of the fixed mesh, whatever the parts do.
#include "oracle.h"
#include "target.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *at, *end;
} input;

static uint8_t next_byte(input *in)
{
    return in->at < in->end ? *in->at++ : 0;
}

// Mostly from a coarse grid, where faces coincide and touch exactly; now and then any float at all.
static double next_number(input *in)
{
    const uint8_t byte = next_byte(in);
    float any = 0;
    if (byte == 255 && in->end - in->at >= 4) {
        memcpy(&any, in->at, sizeof any);
        in->at += sizeof any;
        return any;
    }
    return (byte - 128) / 16.0;
}

static rw_vec3 next_point(input *in)
{
    const double x = next_number(in);
    const double y = next_number(in);
    return v3(x, y, next_number(in));
}

enum { PARTS = 3 };

// A part comes with its first move. Later ones may move it, make it leap or take it away.
static void change_part(input *in, rw_world *world, const rw_shape *mesh, rw_vec3 position, rw_part_id ids[PARTS])
{
    const uint8_t choice = next_byte(in);
    rw_part_id *id = &ids[choice % PARTS];
    const rw_vec3 axis = next_point(in);
    const rw_pose to = {position, {axis.x, axis.y, axis.z, 1}, choice & 16 ? next_point(in) : v3(1, 1, 1)};
    if (*id == 0) {
        rw_part_add(world, mesh, to, 1, id);
    } else if (choice >= 240) {
        rw_part_remove(world, *id);
        *id = 0;
    } else {
        (choice >= 200 ? rw_part_place : rw_part_move)(world, *id, to);
    }
}

static void walk(input *in, const test_mesh *mesh, rw_world *world, rw_walker *walker, rw_settings settings)
{
    test_mesh box = {0};
    mesh_add_box(&box, v3(-1, -0.2, -1), v3(1, 0.2, 1));
    rw_shape *slab = NULL;
    rw_part_id ids[PARTS] = {0};
    if (rw_shape_create(mesh_view(&box), &slab) != RW_OK) {
        abort();
    }
    for (int steps = 0; in->at < in->end && steps < 64; steps++) {
        const uint8_t action = next_byte(in);
        const rw_vec3 v = next_point(in);
        settings.mode = (rw_mode)(action / 8 % 3);
        if (action % 8 == 0) {
            rw_walker_configure(walker, settings);
        } else if (action % 8 == 1) {
            rw_walker_set_height(walker, v.y);
        } else if (action % 8 >= 6) {
            change_part(in, world, slab, v, ids);
        } else if (!(v3_length(v) > 100)) { // a longer move only costs time
            rw_walker_step(walker, (rw_intent){v, action % 8 == 2}, action / 510.0);
        }
        if (!(oracle_clearance(mesh, rw_walker_state(walker).body, 0) >= -1e-4)) {
            abort();
        }
    }
    for (int i = 0; i < PARTS; i++) {
        rw_part_remove(world, ids[i]);
    }
    rw_shape_destroy(slab);
    mesh_free(&box);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, data + size};
    test_mesh mesh = {0};
    for (int count = next_byte(&in) % 100; count > 0; count--) {
        const rw_vec3 a = next_point(&in);
        const rw_vec3 b = next_point(&in);
        mesh_add_triangle(&mesh, a, b, next_point(&in));
    }
    rw_settings settings = rw_default_settings(RW_MODE_WALK);
    settings.radius = next_byte(&in) / 255.0;
    settings.step_height = next_byte(&in) / 255.0;
    settings.max_slope = next_byte(&in) / 2.8;
    const rw_vec3 feet = next_point(&in);
    rw_world *world = NULL;
    rw_walker *walker = NULL;
    rw_section section = {0};
    if (rw_world_create(mesh_view(&mesh), &world) == RW_OK && rw_section_create(world, feet, &section) == RW_OK &&
        rw_walker_create(world, settings, feet, &walker) == RW_OK) {
        walk(&in, &mesh, world, walker, settings);
    }
    rw_section_destroy(&section);
    rw_walker_destroy(walker);
    rw_world_destroy(world);
    mesh_free(&mesh);
    return 0;
}
