// Sweeps, rays and fits against the oracle, on every vector path.
#include "check.h"
#include "collision/world/world.h"
#include "oracle.h"

#include <string.h>

static const rw_box AROUND_SOUP = {{-5, -5, -5}, {5, 5, 5}};

static rw_capsule random_body(uint64_t *seed)
{
    const double radius = random_between(seed, 0.02, 0.5);
    const double length = greater(random_between(seed, -0.5, 1.5), 0);
    return (rw_capsule){random_point(seed, AROUND_SOUP), radius, 2 * radius + length};
}

static double clearance_along(const test_mesh *mesh, rw_capsule body, rw_vec3 move, double fraction)
{
    body.feet = v3_along(body.feet, move, fraction);
    return oracle_clearance(mesh, body, 0.01);
}

TEST(sweeps_stop_at_the_first_face_and_fits_agree)
{
    uint64_t seed = 1;
    test_mesh mesh = mesh_soup(&seed, 150);
    rw_world *world = world_of(&mesh);
    int blocked = 0;
    for (int i = 0; i < 3000; i++) {
        const rw_capsule body = random_body(&seed);
        const rw_vec3 move = v3_scale(i % 5 ? random_direction(&seed) : v3(0, -1, 0), 3);
        rw_hit hit;
        bool fits = false;
        assert_ok(rw_sweep_capsule(world, body, move, &hit));
        assert_ok(rw_body_fits(world, body, &fits));
        assert_int_equal(fits, oracle_clearance(&mesh, body, 0) > -1e-5);
        assert_int_equal(hit.started_inside, !fits);
        for (int part = 0; fits && part <= 20; part++) {
            assert_between(clearance_along(&mesh, body, move, hit.fraction * part / 20), -2e-6, 1);
        }
        if (fits && hit.blocked) {
            assert_near(clearance_along(&mesh, body, move, hit.fraction), 0, 2e-6);
            assert_near(v3_length(hit.contact.normal), 1, 1e-9);
            assert_near(oracle_clearance(&mesh, (rw_capsule){hit.contact.point, 0, 0}, 1), 0, 1e-6);
            assert_true(v3_dot(hit.contact.normal, move) < 0);
            blocked++;
        }
    }
    assert_true(blocked > 300);
    rw_world_destroy(world);
    mesh_free(&mesh);
}

TEST(a_body_swept_into_a_wall_again_and_again_can_slide_and_leave)
{
    test_mesh mesh = mesh_floor();
    rw_world *world = world_of(&mesh);
    rw_vec3 centre = {-2, 1, 1};
    rw_hit hit;
    for (int i = 0; i < 1000; i++) {
        assert_ok(rw_sweep_sphere(world, centre, 0.5, v3(0, -1, 0), &hit));
        centre.y -= hit.fraction;
    }
    assert_near(centre.y, 0.5, 2e-6);
    assert_ok(rw_sweep_sphere(world, centre, 0.5, v3(5, 0, -3), &hit));
    assert_false(hit.blocked);
    assert_ok(rw_sweep_sphere(world, centre, 0.5, v3(0, 1, 0), &hit));
    assert_false(hit.blocked);
    rw_world_destroy(world);
    mesh_free(&mesh);
}

TEST(rays_find_the_first_face)
{
    uint64_t seed = 2;
    test_mesh mesh = mesh_soup(&seed, 1000);
    rw_world *world = world_of(&mesh);
    for (int i = 0; i < 2000; i++) {
        const rw_vec3 from = random_point(&seed, AROUND_SOUP);
        const rw_vec3 to = random_point(&seed, AROUND_SOUP);
        rw_hit hit;
        assert_ok(rw_cast_ray(world, from, v3_sub(to, from), &hit));
        assert_near(hit.fraction, lesser(oracle_crossing(&mesh, from, to), 1), 1e-8);
    }
    rw_world_destroy(world);
    mesh_free(&mesh);
}

TEST(rays_aimed_at_vertices_do_not_slip_through)
{
    uint64_t seed = 3;
    test_mesh mesh = mesh_scan(&seed, 0.3, 0);
    rw_world *world = world_of(&mesh);
    const rw_vec3 from = {2.1, 1.5, 3.3};
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        const rw_vec3 vertex = v3_of(mesh.vertices + 3 * i);
        rw_hit hit;
        assert_ok(rw_cast_ray(world, from, v3_scale(v3_sub(vertex, from), 2), &hit));
        assert_true(hit.blocked);
    }
    rw_world_destroy(world);
    mesh_free(&mesh);
}

static void count_visit(void *context, uint32_t face, const rw_vec3 corners[3])
{
    (void)corners;
    ((int *)context)[face]++;
}

TEST(the_tree_keeps_every_face_however_they_cluster)
{
    enum { COUNT = 120000 };
    uint64_t seed = 4;
    test_mesh mesh = {0};
    for (int i = 0; i < COUNT; i++) {
        const double scale = i % 3 == 0 ? 0 : random_scale(&seed, 1e-30, 1e4);
        const rw_vec3 a = v3_scale(random_direction(&seed), scale);
        mesh_add_triangle(&mesh, a, v3_scale(a, 1.1), v3_raised(a, scale));
    }
    static int visits[COUNT];
    // A mesh of each size, as they are built in different ways.
    for (; mesh.triangle_count >= COUNT / 10; mesh.triangle_count /= 10) {
        rw_world *world = world_of(&mesh);
        rw_world_visit(world, rw_world_bounds(world), count_visit, memset(visits, 0, sizeof visits));
        for (size_t i = 0; i < mesh.triangle_count; i++) {
            assert_int_equal(visits[i], 1);
        }
        rw_world_destroy(world);
    }
    mesh_free(&mesh);
}

TEST(a_large_scan_takes_at_most_32_bytes_a_triangle)
{
    uint64_t seed = 5;
    test_mesh mesh = mesh_scan(&seed, 0.06, 0.005);
    rw_world *world = world_of(&mesh);
    assert_between((double)rw_world_bytes(world) / (double)mesh.triangle_count, 12, 32);
    rw_world_destroy(world);
    mesh_free(&mesh);
}

static uint64_t mixed(uint64_t digest, rw_vec3 v)
{
    uint64_t bits[3];
    memcpy(bits, &v, sizeof bits);
    return ((digest * 31 + bits[0]) * 31 + bits[1]) * 31 + bits[2];
}

static uint64_t digest_of_run(const rw_world *world)
{
    uint64_t seed = 6;
    uint64_t digest = 0;
    rw_walker *walker = NULL;
    assert_ok(rw_walker_create(world, rw_default_settings(RW_MODE_WALK), v3(2, 0.1, 2), &walker));
    rw_vec3 direction = {0};
    for (int i = 0; i < 4000; i++) {
        direction = i % 80 ? direction : random_direction(&seed);
        assert_ok(rw_walker_step(walker, (rw_intent){v3_scale(direction, 5), i % 170 == 0}, 1.0 / 60));
        const rw_state state = rw_walker_state(walker);
        rw_hit sweep;
        rw_hit ray;
        assert_ok(rw_sweep_capsule(world, state.body, random_direction(&seed), &sweep));
        assert_ok(rw_cast_ray(world, state.eye, v3_scale(random_direction(&seed), 9), &ray));
        digest = mixed(mixed(mixed(digest, state.eye), sweep.contact.normal), ray.contact.point);
        digest += sweep.contact.face + ray.contact.face + state.ground.face;
    }
    rw_walker_destroy(walker);
    return digest;
}

TEST(every_vector_path_gives_the_same_bits)
{
    uint64_t seed = 7;
    test_mesh meshes[] = {mesh_scan(&seed, 0.08, 0.005), mesh_read(SOURCE_DIR "/data/house.obj")};
    const search_path *paths[MAX_SEARCH_PATHS];
    const int count = rw_search_paths(paths);
    for (int i = 0; i < 2; i++) {
        rw_world *world = world_of(&meshes[i]);
        const uint64_t expected = digest_of_run(world);
        print_message("%d paths, digest %016llx\n", count, (unsigned long long)expected);
        for (int path = 0; path < count; path++) {
            world->search = paths[path];
            assert_int_equal(digest_of_run(world), expected);
        }
        rw_world_destroy(world);
        mesh_free(&meshes[i]);
    }
}

static void assert_same_hit(rw_hit a, rw_hit b)
{
    assert_true(a.blocked == b.blocked && a.started_inside == b.started_inside && a.fraction == b.fraction);
    assert_true(!a.blocked || (a.contact.face == b.contact.face && a.contact.part == b.contact.part));
}

// Large, tiny and thin faces round a place.
static test_mesh mesh_scattered(uint64_t *seed, rw_vec3 middle, double size)
{
    test_mesh mesh = {0};
    for (int i = 0; i < 60; i++) {
        const rw_vec3 a = v3_along(middle, random_direction(seed), size);
        const rw_vec3 b = v3_along(a, i % 4 ? random_direction(seed) : v3(1, 0, 0), size * random_scale(seed, 1e-4, 4));
        mesh_add_triangle(
            &mesh, a, b, v3_along(b, i % 3 ? random_direction(seed) : v3(0, 0, 1), size * random_scale(seed, 1e-6, 4)));
    }
    return mesh;
}

// From afar, at a vertex or an edge of a face, or just so far beside it as to graze it.
static void compare_grazing(uint64_t *seed, rw_world *const worlds[2], rw_vec3 aim, double size)
{
    const rw_vec3 way = random_between(seed, 0, 1) < 0.7 ? random_direction(seed) : v3(0, -1, 0);
    const double distance = size * random_scale(seed, 1e-3, 100);
    const rw_vec3 move = v3_scale(way, random_between(seed, 0, 1) < 0.5 ? distance : random_scale(seed, distance, 2e5));
    const double radius = random_scale(seed, 1e-3, 1);
    const rw_vec3 base = v3_along(v3_along(aim, way, -distance), v3_unit(v3_cross(way, random_direction(seed))),
                                  radius * (1 - random_scale(seed, 1e-8, 1)));
    const rw_capsule body = {v3_raised(base, -radius), radius, 2 * radius + greater(random_between(seed, -1, 1), 0)};
    rw_hit rays[2];
    rw_hit sweeps[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(rw_cast_ray(worlds[i], v3_along(aim, way, -distance), move, &rays[i]));
        assert_ok(rw_sweep_capsule(worlds[i], body, move, &sweeps[i]));
    }
    assert_same_hit(rays[0], rays[1]);
    assert_same_hit(sweeps[0], sweeps[1]);
}

// The margin of the flags grows with a tree's extent, so a tree that claims to be vast flags every face.
TEST(flags_never_rule_out_a_face_that_counts)
{
    const search_path *paths[MAX_SEARCH_PATHS];
    const int path_count = rw_search_paths(paths);
    uint64_t seed = 8;
    for (int round = 0; round < 300; round++) {
        const double size = random_scale(&seed, 0.01, 300);
        const bool is_part = round % 3 == 0;
        test_mesh mesh = mesh_scattered(
            &seed, v3_scale(random_direction(&seed), random_scale(&seed, 0.1, is_part ? 1e3 : 9e4)), size);
        rw_pose placed = rw_pose_at(v3(0, 0, 0), 0);
        if (is_part) {
            const rw_vec3 axis = random_direction(&seed);
            placed = (rw_pose){v3_scale(axis, 1e3),
                               {axis.x, axis.y, axis.z, 0.5},
                               {random_scale(&seed, 1e-3, 10), round % 5 ? -1 : 0, random_scale(&seed, 1e-3, 10)}};
        }
        rw_world *worlds[2];
        rw_shape *shapes[2];
        for (int i = 0; i < 2; i++) {
            worlds[i] = world_of(is_part ? &(test_mesh){0} : &mesh);
            worlds[i]->search = paths[round / 3 % path_count];
            assert_ok(rw_shape_create(mesh_view(&mesh), &shapes[i]));
            assert_ok(is_part ? rw_part_add(worlds[i], shapes[i], placed, 1, &(rw_part_id){0}) : RW_OK);
        }
        worlds[1]->tree.extent = shapes[1]->tree.extent = 1e14;
        const transform place = transform_of_pose(&placed);
        for (size_t i = 0; i < 4 * mesh.triangle_count; i++) {
            const rw_vec3 aim =
                v3_between(mesh_corner_at(&mesh, i / 4, i % 3), mesh_corner_at(&mesh, i / 4, (i + 1) % 3),
                           greater(random_between(&seed, -1, 1), 0));
            compare_grazing(&seed, worlds, transform_point(&place, aim), size);
        }
        for (int i = 0; i < 2; i++) {
            rw_world_destroy(worlds[i]);
            rw_shape_destroy(shapes[i]);
        }
        mesh_free(&mesh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_stop_at_the_first_face_and_fits_agree),
        cmocka_unit_test(a_body_swept_into_a_wall_again_and_again_can_slide_and_leave),
        cmocka_unit_test(rays_find_the_first_face),
        cmocka_unit_test(rays_aimed_at_vertices_do_not_slip_through),
        cmocka_unit_test(the_tree_keeps_every_face_however_they_cluster),
        cmocka_unit_test(a_large_scan_takes_at_most_32_bytes_a_triangle),
        cmocka_unit_test(every_vector_path_gives_the_same_bits),
        cmocka_unit_test(flags_never_rule_out_a_face_that_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
