// Reach and routes: the cases of tests/data/routes, turned and moved; and both directions of the promise at random.
#include "base/transform.h"
#include "check.h"

#include <string.h>

static int turns = 4;

static rw_reach_settings settings_for(const char *name)
{
    rw_settings body = rw_default_settings(RW_MODE_WALK);
    if (strcmp(name, "wheelchair") == 0) {
        body.radius = 0.405;
        body.height = 1.35;
        body.step_height = 0.013;
        body.max_slope = atan(1.0 / 12) / RADIANS_PER_DEGREE;
        body.has_wheels = true;
    }
    rw_reach_settings settings = rw_default_reach_settings(body);
    if (strcmp(name, "player") == 0) {
        settings.jumping_speed = 5;
        settings.crouched_height = 0.99;
        settings.max_drop = HUGE_VAL;
    }
    return settings;
}

// Steers a real walker to the end, and returns how far it went in plan.
static double follow(const rw_world *world, rw_reach_settings settings, rw_route *route, rw_vec3 from, rw_vec3 to)
{
    rw_walker *walker = NULL;
    assert_ok(rw_walker_create(world, settings.body, from, &walker));
    double length = 0;
    rw_steering asked = {0};
    for (int tick = 0; tick < 100000 && asked.stage == RW_ROUTE_UNDER_WAY; tick++) {
        asked = rw_route_steer(route, rw_walker_state(walker));
        assert_true(!asked.intent.jump || settings.jumping_speed > 0);
        if (asked.height != rw_walker_state(walker).body.height) {
            assert_ok(rw_walker_set_height(walker, asked.height));
        }
        assert_ok(rw_walker_step(walker, asked.intent, settings.tick));
        length += v3_length(v3_horizontal(rw_walker_state(walker).velocity)) * settings.tick;
    }
    const rw_state end = rw_walker_state(walker);
    assert_int_equal(asked.stage, RW_ROUTE_ARRIVED);
    assert_true(end.grounded);
    assert_near(v3_length(v3_horizontal(v3_sub(end.body.feet, to))), 0, 0.1);
    assert_near(end.body.feet.y, to.y, 0.5);
    rw_walker_destroy(walker);
    rw_route_destroy(route);
    return length;
}

// Infinite if there is no route.
static double walk_case(const char *name, const char *body, rw_vec3 from, rw_vec3 to, const transform *move)
{
    char path[512];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/data/routes/%s.obj", name);
    test_mesh mesh = mesh_read(path);
    for (float *xyz = mesh.vertices; xyz < mesh.vertices + 3 * mesh.vertex_count; xyz += 3) {
        const rw_vec3 moved = transform_point(move, v3_of(xyz));
        memcpy(xyz, (float[]){(float)moved.x, (float)moved.y, (float)moved.z}, 3 * sizeof *xyz);
    }
    from = transform_point(move, from);
    to = transform_point(move, to);
    rw_world *world = world_of(&mesh);
    rw_reach *reach = NULL;
    rw_route *route = NULL;
    assert_ok(rw_reach_create(world, settings_for(body), from, &reach));
    const rw_status status = rw_route_create(reach, from, to, 0.05, &route);
    assert_int_equal(rw_reach_find(reach, to, 0.05) != RW_NO_SPOT, status == RW_OK);
    const double length = status == RW_OK ? follow(world, settings_for(body), route, from, to) : HUGE_VAL;
    rw_reach_destroy(reach);
    rw_world_destroy(world);
    mesh_free(&mesh);
    return length;
}

static rw_vec3 read_point(char **cell)
{
    double xyz[3];
    for (int i = 0; i < 3; i++) {
        xyz[i] = strtod(*cell, cell);
        ++*cell;
    }
    return v3(xyz[0], xyz[1], xyz[2]);
}

TEST(each_case_has_a_short_route_or_none_however_it_is_turned)
{
    FILE *table = open_table(SOURCE_DIR "/tests/data/routes/routes.tsv");
    uint64_t seed = 1;
    int cases = 0;
    int wrong = 0;
    for (char line[256]; fgets(line, sizeof line, table); cases++) {
        const char *name = strtok(line, "\t");
        const char *body = strtok(NULL, "\t");
        char *cell = strtok(NULL, "\n");
        const rw_vec3 from = read_point(&cell);
        const rw_vec3 to = read_point(&cell);
        const double longest = strtod(cell, NULL);
        for (int turn = 0; turn < turns; turn++) {
            const rw_vec3 pivot = random_point(&seed, (rw_box){{-9, 0, -9}, {9, 0, 9}});
            const transform move = transform_about(pivot, v3(0, 1, 0), random_between(&seed, 0, 2 * PI));
            const double length = walk_case(name, body, from, to, &move);
            if (longest > 0 ? length > longest : length < HUGE_VAL) {
                print_error("%s, turn %d: %g m for %g\n", name, turn, length, longest);
                wrong++;
            }
        }
    }
    fclose(table);
    assert_int_equal(cases, 36);
    assert_int_equal(wrong, 0);
}

TEST(the_area_is_right_at_any_angle)
{
    uint64_t seed = 2;
    for (int i = 0; i < 30; i++) {
        const rw_vec3 size = random_point(&seed, (rw_box){{4, 3, 4}, {12, 3, 12}});
        const rw_vec3 corner = random_point(&seed, (rw_box){{-1, 0, -1}, {0, 0, 0}});
        const transform move = transform_about(corner, v3(0, 1, 0), i % 3 == 0 ? 0 : random_between(&seed, 0, PI));
        test_mesh box = {0};
        test_mesh mesh = {0};
        mesh_add_box(&box, corner, v3_add(corner, size));
        for (size_t face = 0; face < box.triangle_count; face++) {
            mesh_add_triangle(&mesh, transform_point(&move, mesh_corner_at(&box, face, 0)),
                              transform_point(&move, mesh_corner_at(&box, face, 1)),
                              transform_point(&move, mesh_corner_at(&box, face, 2)));
        }
        const rw_reach_settings settings = settings_for(i % 2 ? "person" : "wheelchair");
        const double lost = 2 * (settings.body.radius + RW_CONTACT_GAP);
        rw_world *world = world_of(&mesh);
        rw_reach *reach = NULL;
        assert_ok(rw_reach_create(world, settings, transform_point(&move, v3(1, 0, 1)), &reach));
        assert_near(rw_reach_map_of(reach).area / ((size.x - lost) * (size.z - lost)), 1, i % 2 ? 0.02 : 0.04);
        assert_int_equal(rw_reach_map_of(reach).brink_count, 0);
        rw_reach_destroy(reach);
        rw_world_destroy(world);
        mesh_free(&box);
        mesh_free(&mesh);
    }
}

static long places_tried, places_missed, routes_tried, routes_missed;

// Wanders with no jump, and goes back to the start after a fall that the body's routes may not make.
static void check_wandering(const rw_world *world, const rw_reach *reach, rw_reach_settings settings, uint64_t *seed)
{
    const rw_vec3 start = rw_reach_map_of(reach).spots[0].feet;
    rw_walker *walker = NULL;
    assert_ok(rw_walker_create(world, settings.body, start, &walker));
    for (int leg = 0; leg < 150; leg++) {
        const rw_vec3 velocity = v3_scale(v3_unit(v3_horizontal(random_direction(seed))), 2.5);
        bool has_fallen = false;
        for (int tick = (int)random_between(seed, 10, 100); tick > 0; tick--) {
            assert_ok(rw_walker_step(walker, (rw_intent){velocity, false}, 1.0 / 60));
            has_fallen |= !rw_walker_state(walker).grounded && settings.max_drop < HUGE_VAL;
        }
        const rw_state state = rw_walker_state(walker);
        if (has_fallen) {
            assert_ok(rw_walker_place(walker, start));
        } else if (state.grounded) {
            places_tried++;
            if (rw_reach_find(reach, state.body.feet, 0.1) == RW_NO_SPOT) {
                print_error("missed %g, %g, %g\n", state.body.feet.x, state.body.feet.y, state.body.feet.z);
                places_missed++;
                assert_ok(rw_walker_place(walker, start));
            }
        }
    }
    rw_walker_destroy(walker);
}

static void check_both_ways(test_mesh mesh, rw_vec3 start, const char *body, uint64_t *seed)
{
    const rw_reach_settings settings = settings_for(body);
    rw_world *world = world_of(&mesh);
    rw_reach *reach = NULL;
    assert_ok(rw_reach_create(world, settings, start, &reach));
    const rw_reach_map map = rw_reach_map_of(reach);
    for (int i = 0; i < 12; i++) {
        const rw_vec3 goal = map.spots[(size_t)random_between(seed, 0, (double)map.spot_count)].feet;
        rw_route *route = NULL;
        routes_tried++;
        if (rw_route_create(reach, map.spots[0].feet, goal, 0.05, &route) == RW_OK) {
            follow(world, settings, route, map.spots[0].feet, goal);
        } else {
            print_error("no route for the %s to %g, %g, %g\n", body, goal.x, goal.y, goal.z);
            routes_missed++;
        }
    }
    check_wandering(world, reach, settings, seed);
    rw_reach_destroy(reach);
    rw_world_destroy(world);
    mesh_free(&mesh);
}

// A closed hall with blocks of any height and angle, some of them off the floor.
static test_mesh clutter(uint64_t *seed)
{
    test_mesh mesh = {0};
    mesh_add_box(&mesh, v3(-1, 0, -1), v3(9, 5, 9));
    for (int i = 0; i < 22; i++) {
        const rw_vec3 corner = random_point(seed, (rw_box){{2.5, 0, -1}, {9, i % 5 == 0 ? 2 : 0, 9}});
        const rw_vec3 along = v3_scale(v3_unit(v3_horizontal(random_direction(seed))), random_between(seed, 0.2, 1.4));
        const rw_vec3 across = v3_scale(v3(along.z, 0, -along.x), random_between(seed, 0.1, 0.8));
        const rw_vec3 up = {0, random_scale(seed, 0.005, 2.5), 0};
        mesh_add_quad(&mesh, v3_add(corner, up), along, across);
        for (int side = 0; side < 2; side++) {
            mesh_add_quad(&mesh, v3_along(corner, across, side), along, up);
            mesh_add_quad(&mesh, v3_along(corner, along, side), across, up);
        }
    }
    return mesh;
}

TEST(each_route_arrives_and_each_place_that_is_walked_to_is_in_the_reach)
{
    static const char *const BODIES[] = {"person", "wheelchair", "player"};
    uint64_t seed = 3;
    for (int i = 0; i < 6 * turns; i++) {
        check_both_ways(clutter(&seed), v3(0, 0, 4), BODIES[i % 3], &seed);
    }
    for (int i = 0; i < 3; i++) {
        check_both_ways(mesh_read(SOURCE_DIR "/data/house.obj"), v3(-3, 0, 2), BODIES[i], &seed);
    }
    check_both_ways(mesh_scan(&seed, 0.1, 0.005), v3(2, 0.01, 3), "person", &seed);
    print_message("%ld of %ld places and %ld of %ld routes were missed\n", places_missed, places_tried, routes_missed,
                  routes_tried);
    assert_int_equal(places_missed + routes_missed, 0);
}

static bool stop_at_ten_square_metres(void *calls, double area)
{
    ++*(int *)calls;
    return area < 10;
}

TEST(exploring_can_be_stopped_or_kept_near)
{
    test_mesh mesh = mesh_floor();
    rw_world *world = world_of(&mesh);
    rw_reach_settings settings = settings_for("person");
    rw_reach *reach = NULL;
    settings.range = 5;
    assert_ok(rw_reach_create(world, settings, v3(0, 3, 0), &reach));
    assert_near(rw_reach_map_of(reach).area, 25 * PI, 3);
    rw_reach_destroy(reach);
    int calls = 0;
    settings.progress = stop_at_ten_square_metres;
    settings.context = &calls;
    assert_int_equal(rw_reach_create(world, settings, v3(0, 0, 0), &reach), RW_STOPPED);
    assert_int_equal(calls, 2);
    assert_int_equal(rw_reach_create(world, settings, v3(99, 0, 0), &reach), RW_NO_ROOM);
    settings.speed = NAN;
    assert_int_equal(rw_reach_create(world, settings, v3(0, 0, 0), &reach), RW_BAD_NUMBER);
    rw_world_destroy(world);
    mesh_free(&mesh);
}

// An argument sets how many ways each case is turned.
int main(int argc, char **argv)
{
    if (argc > 1) {
        turns = (int)strtol(argv[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_has_a_short_route_or_none_however_it_is_turned),
        cmocka_unit_test(the_area_is_right_at_any_angle),
        cmocka_unit_test(each_route_arrives_and_each_place_that_is_walked_to_is_in_the_reach),
        cmocka_unit_test(exploring_can_be_stopped_or_kept_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
