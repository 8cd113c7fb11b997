// How the body moves: steps, slopes, jumps, crouching, being put down, and changes of mode.
#include "journeys.h"
#include "oracle.h"

TEST(steps_are_climbed_up_to_exactly_the_step_height)
{
    uint64_t seed = 1;
    for (int i = 0; i < 600; i++) {
        rw_settings settings = rw_default_settings(RW_MODE_WALK);
        settings.step_height = i < 200 ? 0.35 : random_between(&seed, 0.02, 0.6);
        settings.radius = i < 400 ? 0.25 : random_between(&seed, 0.05, 0.6);
        const bool too_high = i % 2;
        const double height = settings.step_height + (too_high ? 0.002 : 0);
        const double speed = random_scale(&seed, 0.1, 100);
        const double tick = lesser(random_scale(&seed, 1.0 / 240, 0.5), 3 / speed);
        const rw_vec3 velocity = v3(speed, 0, speed * random_between(&seed, -1, 1));
        stage s = stage_open(floor_with_box(v3(1, 0, -20), v3(20, height, 20)), settings, v3(0, 0, 0));
        const journey up = hold(&s, (rw_intent){velocity, false}, 2.5 / speed, tick);
        assert_near(up.end.body.feet.y, (too_high ? 0 : height) + RW_CONTACT_GAP, 0.001);
        assert_int_equal(up.end.body.feet.x > 2, !too_high);
        const journey down = hold(&s, (rw_intent){v3_scale(velocity, -1), false}, 2.5 / speed, tick);
        assert_near(down.end.body.feet.y, RW_CONTACT_GAP, 0.001);
        assert_int_equal(up.airborne_ticks + down.airborne_ticks, 0);
        stage_close(&s);
    }
}

TEST(slopes_are_walked_up_to_the_limit_and_are_walls_beyond)
{
    static const double trials[][2] = {{20, 0},     {49.9, 0},   {50, 0},     {50.5, 0},   {70, 0},
                                       {30, 0.005}, {43, 0.005}, {60, 0.005}, {75, 0.005}, {89, 0.005}};
    uint64_t seed = 2;
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        const double top = 1 + 1.5 / tan(trials[i][0] * RADIANS_PER_DEGREE);
        stage s = open_profile(&seed, (rw_vec2[]){{0, 0}, {1, 0}, {top, 1.5}, {top + 7, 1.5}}, 4, trials[i][1]);
        const journey up = go(&s, v3(2, 0, 0), 3);
        if (trials[i][0] <= 50) {
            assert_near(up.end.body.feet.y, 1.5, 0.01);
            assert_near(up.end.body.feet.x, 6.5, 0.1);
            assert_int_equal(up.airborne_ticks + go(&s, v3(-2, 0, 0), 3).airborne_ticks, 0);
        } else {
            assert_between(up.highest, 0, trials[i][1] > 0 ? 0.06 : 0.003);
        }
        stage_close(&s);
    }
}

TEST(scanned_stairs_with_leaning_risers_are_climbed_and_followed_down)
{
    uint64_t seed = 3;
    for (int i = 0; i < 12; i++) {
        const double rise = random_between(&seed, 0.15, 0.3);
        const double going = random_between(&seed, 0.22, 0.4);
        const double lean = random_between(&seed, -0.03, 0.05);
        rw_vec2 profile[12] = {{-2, 0}};
        for (int stair = 0; stair < 5; stair++) {
            profile[2 * stair + 1] = (rw_vec2){1 + stair * going, stair * rise};
            profile[2 * stair + 2] = (rw_vec2){1 + stair * going + lean, (stair + 1) * rise};
        }
        profile[11] = (rw_vec2){6, 5 * rise};
        stage s = open_profile(&seed, profile, 12, i % 3 ? 0.005 : 0);
        const double speed = random_between(&seed, 0.5, 6);
        const journey up = go(&s, v3(speed, 0, 0.1 * speed), 4 / speed);
        assert_near(up.end.body.feet.x, 4.5, 0.15);
        const journey down = go(&s, v3(-speed, 0, 0), 4 / speed);
        assert_near(down.end.body.feet.y, 0, 0.01);
        assert_int_equal(up.airborne_ticks + down.airborne_ticks, 0);
        stage_close(&s);
    }
}

TEST(narrow_treads_are_climbed_but_a_ribbed_wall_is_not)
{
    static const double stairs[][3] = {{0.18, 0.12, 1}, {0.25, 0.1, 1}, {0.2, 0.2, 1}, {0.1, 0.05, 0}, {0.3, 0.04, 0}};
    for (size_t i = 0; i < sizeof stairs / sizeof *stairs; i++) {
        for (int speed = 1; speed <= 16; speed *= 4) {
            test_mesh mesh = mesh_floor();
            for (int stair = 0; stair < 8; stair++) {
                mesh_add_box(&mesh, v3(1 + stair * stairs[i][1], 0, -2), v3(9, (stair + 1) * stairs[i][0], 2));
            }
            stage s = open_walk(mesh, v3(0, 0, 0));
            const journey up = go(&s, v3(speed, 0, 0), 4.0 / speed);
            assert_near(up.highest, 8 * stairs[i][0] * stairs[i][2], 0.003);
            stage_close(&s);
        }
    }
}

TEST(walker_slides_along_a_scanned_wall_and_rests_in_its_corner)
{
    uint64_t seed = 4;
    stage s = open_walk(mesh_scan(&seed, 0.04, 0.005), v3(0.4, 0.01, 6));
    const rw_vec3 velocity = {-1.5, 0, -2};
    assert_between(go(&s, velocity, 2).end.body.feet.z, 1.9, 2.3);
    const rw_vec3 rest = go(&s, velocity, 2).end.body.feet;
    assert_between(rest.x + rest.z, 0.49, 0.53);
    assert_near(v3_length(v3_sub(go(&s, velocity, 1).end.body.feet, rest)), 0, 0);
    stage_close(&s);
}

TEST(a_jump_is_as_high_at_any_tick_length_and_along_a_wall)
{
    for (int rate = 15; rate <= 240; rate *= 2) {
        stage s = open_walk(floor_with_box(v3(0.3, 0, -5), v3(1, 5, 5)), v3(0, 0, 0));
        hold(&s, (rw_intent){v3(0, 0, 0), true}, 1e-6, 1e-6);
        const journey jump = hold(&s, (rw_intent){v3(3, 0, 0), false}, 1, 1.0 / rate);
        assert_near(jump.highest, 16 / (2 * 9.81), 0.01);
        assert_true(jump.end.grounded);
        stage_close(&s);
    }
}

TEST(a_ceiling_ends_a_jump)
{
    stage s = open_walk(floor_with_box(v3(-5, 2, -5), v3(5, 3, 5)), v3(0, 0, 0));
    hold(&s, (rw_intent){v3(0, 0, 0), true}, TICK, TICK);
    const journey jump = go(&s, v3(0, 0, 0), 0.3);
    assert_near(jump.highest, 0.2 - RW_CONTACT_GAP, 1e-4);
    assert_true(jump.end.grounded);
    stage_close(&s);
}

TEST(walker_never_hangs_on_a_wall_a_lip_or_a_cliff_edge)
{
    test_mesh mesh = floor_with_box(v3(0.3, 0, -5), v3(3, 6, 5));
    mesh_add_box(&mesh, v3(0.27, 2, -5), v3(0.3, 2.1, 5));
    stage s = open_walk(mesh, v3(0, 3, 0));
    assert_near(go(&s, v3(3, 0, 0), 1.5).end.body.feet.y, RW_CONTACT_GAP, 1e-4);
    assert_ok(rw_walker_place(s.walker, v3(0.5, 6, 0)));
    go(&s, v3(-0.42, 0, 0), 1);
    assert_near(go(&s, v3(0, 0, 0), 3).end.body.feet.y, RW_CONTACT_GAP, 1e-4);
    stage_close(&s);
}

TEST(many_short_drops_beside_a_near_upright_face_do_not_eat_the_gap)
{
    test_mesh mesh = {0};
    mesh_add_quad(&mesh, v3(0.5, -99, -5), v3(-0.2, 200, 0), v3(0, 0, 10));
    stage s = open_walk(mesh, v3(0.6, 0, 0));
    for (int i = 0; i < 5000; i++) {
        assert_between(oracle_clearance(&s.mesh, step(&s, v3(0, 0, 0), 1e-4).body, 1), RW_CONTACT_GAP - 5e-5, 1);
    }
    stage_close(&s);
}

TEST(walker_follows_a_rising_crease_of_steep_faces)
{
    test_mesh mesh = {0};
    mesh_add_quad(&mesh, v3(0, 0, 0), v3(0, 2, 8), v3(1, 2, 0));
    mesh_add_quad(&mesh, v3(0, 0, 0), v3(0, 2, 8), v3(-1, 2, 0));
    stage s = open_walk(mesh, v3(0.1, 1.2, 1));
    const rw_state rest = go(&s, v3(0, 0, 0), 1).end;
    assert_true(rest.grounded);
    assert_near(v3_length(v3_sub(go(&s, v3(0, 0, 0), 1).end.eye, rest.eye)), 0, 0);
    assert_near(go(&s, v3(2, 0, 0), 1).end.eye.x, 0, 1e-4);
    assert_between(go(&s, v3(0, 0, 2), 2).end.eye.z, 4.5, 5.5);
    stage_close(&s);
}

TEST(walker_crouches_under_a_beam_and_stands_only_where_it_fits)
{
    stage s = open_walk(floor_with_box(v3(1, 1.3, -5), v3(3, 1.5, 5)), v3(0, 0, 0));
    assert_near(go(&s, v3(2, 0, 0), 1).end.body.feet.x, 0.748, 0.001);
    assert_ok(rw_walker_set_height(s.walker, 1.1));
    assert_near(go(&s, v3(2, 0, 0), 0.5).end.eye.y, 0.952, 0.001);
    for (int i = 0; i < 1000; i++) {
        assert_ok(rw_walker_set_height(s.walker, 1.8));
    }
    assert_near(rw_walker_state(s.walker).body.height, 1.3 - 2 * RW_CONTACT_GAP, 1e-4);
    assert_near(go(&s, v3(2, 0, 0), 1).end.body.feet.x, 3.748, 0.01);
    assert_ok(rw_walker_set_height(s.walker, 9));
    assert_near(rw_walker_state(s.walker).body.height, 1.8, 1e-12);
    stage_close(&s);
}

TEST(a_body_put_inside_geometry_comes_out_the_short_way_or_not_at_all)
{
    stage s = open_walk(floor_with_box(v3(1, 0, -5), v3(1.2, 3, 5)), v3(-2, -0.6, 0));
    assert_near(v3_length(v3_sub(rw_walker_state(s.walker).body.feet, v3(-2, 0, 0))), 0, 0.003);
    assert_ok(rw_walker_place(s.walker, v3(1.15, 0, 0)));
    assert_near(v3_length(v3_sub(rw_walker_state(s.walker).body.feet, v3(1.45, 0, 0))), 0, 0.004);
    stage_close(&s);

    s = open_walk(floor_with_box(v3(-9, 0, -9), v3(9, 1.5, 9)), v3(15, 0, 0));
    assert_int_equal(rw_walker_place(s.walker, v3(0, -0.2, 0)), RW_NO_ROOM);
    assert_near(rw_walker_state(s.walker).eye.x, 15, 0);
    stage_close(&s);
}

TEST(a_fall_off_the_world_ends_where_the_body_last_stood)
{
    stage s = open_walk(mesh_floor(), v3(19, 0, 3));
    rw_state state = rw_walker_state(s.walker);
    for (int i = 0; i < 600 && !state.returned; i++) {
        state = step(&s, v3(2, 0, 0), TICK);
    }
    assert_true(state.returned && state.grounded);
    assert_near(state.body.feet.x, 20, 0.25);
    assert_near(go(&s, v3(-2, 0, 0), 1).end.body.feet.y, RW_CONTACT_GAP, 1e-4);
    stage_close(&s);
}

TEST(the_ground_and_contacts_name_their_faces)
{
    stage s = open_walk(floor_with_box(v3(1, 0, -5), v3(2, 3, 5)), v3(0, 0, 2));
    const rw_state state = go(&s, v3(2, 0, 0), 1).end;
    assert_true(state.ground.face < 2);
    assert_near(state.ground.normal.y, 1, 1e-12);
    rw_contact contacts[4];
    assert_int_equal(rw_walker_contacts(s.walker, contacts, 4), 2);
    const rw_contact wall = contacts[contacts[0].face < 2];
    assert_near(wall.normal.x, -1, 1e-12);
    assert_near(wall.point.x, 1, 1e-12);
    stage_close(&s);
}

TEST(a_change_of_mode_never_enters_or_crosses_a_face)
{
    uint64_t seed = 5;
    stage s = open_walk(mesh_read(SOURCE_DIR "/data/house.obj"), v3(-3, 0, 2));
    int changes = 0;
    for (int i = 0; i < 900; i++) {
        const rw_vec3 eye = step(&s, random_direction(&seed), 1).eye;
        changes += rw_walker_configure(s.walker, rw_default_settings((rw_mode)((i * 2) % 3))) == RW_OK;
        const rw_state state = rw_walker_state(s.walker);
        assert_between(oracle_clearance(&s.mesh, state.body, 0), -1e-9, 0);
        assert_true(oracle_crossing(&s.mesh, eye, state.eye) > 1);
    }
    assert_true(changes > 800);
    stage_close(&s);
}

TEST(a_change_of_mode_in_the_open_leaves_the_eye_where_it_is)
{
    rw_settings settings = rw_default_settings(RW_MODE_FLY);
    stage s = stage_open(mesh_floor(), settings, v3(0, 10, 0));
    for (int i = 1; i < 18; i++) {
        settings.eye_depth = 0.1 * i;
        assert_ok(rw_walker_configure(s.walker, settings));
        assert_near(rw_walker_state(s.walker).eye.y, 11.65, 1e-9);
        assert_near(rw_walker_state(s.walker).body.height, 1.8, 1e-9);
    }
    stage_close(&s);
}

TEST(the_far_corner_of_the_largest_world_is_as_steady_as_the_origin)
{
    test_mesh mesh = {0};
    mesh_add_box(&mesh, v3(-1e5, 0, -1e5), v3(1e5, 10, 1e5));
    stage s = open_walk(mesh, v3(99998, 0, 99997));
    const rw_state state = go(&s, v3(2, 0, 2), 3).end;
    assert_near(v3_length(v3_sub(state.body.feet, v3(99999.748, 0.002, 99999.748))), 0, 1e-5);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_are_climbed_up_to_exactly_the_step_height),
        cmocka_unit_test(slopes_are_walked_up_to_the_limit_and_are_walls_beyond),
        cmocka_unit_test(scanned_stairs_with_leaning_risers_are_climbed_and_followed_down),
        cmocka_unit_test(narrow_treads_are_climbed_but_a_ribbed_wall_is_not),
        cmocka_unit_test(walker_slides_along_a_scanned_wall_and_rests_in_its_corner),
        cmocka_unit_test(a_jump_is_as_high_at_any_tick_length_and_along_a_wall),
        cmocka_unit_test(a_ceiling_ends_a_jump),
        cmocka_unit_test(walker_never_hangs_on_a_wall_a_lip_or_a_cliff_edge),
        cmocka_unit_test(many_short_drops_beside_a_near_upright_face_do_not_eat_the_gap),
        cmocka_unit_test(walker_follows_a_rising_crease_of_steep_faces),
        cmocka_unit_test(walker_crouches_under_a_beam_and_stands_only_where_it_fits),
        cmocka_unit_test(a_body_put_inside_geometry_comes_out_the_short_way_or_not_at_all),
        cmocka_unit_test(a_fall_off_the_world_ends_where_the_body_last_stood),
        cmocka_unit_test(the_ground_and_contacts_name_their_faces),
        cmocka_unit_test(a_change_of_mode_never_enters_or_crosses_a_face),
        cmocka_unit_test(a_change_of_mode_in_the_open_leaves_the_eye_where_it_is),
        cmocka_unit_test(the_far_corner_of_the_largest_world_is_as_steady_as_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
