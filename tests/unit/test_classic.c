// The tutorial's rule in the built-in room, and its three faults.
#include "check.h"

static stage open_room(rw_vec3 eye)
{
    return stage_open(mesh_read(SOURCE_DIR "/data/room.obj"), rw_default_settings(RW_MODE_CLASSIC),
                      v3_raised(eye, -0.5));
}

static void assert_same(rw_vec3 a, rw_vec3 b)
{
    assert_near(v3_length(v3_sub(a, b)), 0, 0);
}

static bool is_clear_of_margins(rw_vec3 eye)
{
    return fabs(eye.x) < 4.5 && fabs(eye.z) < 4.5 && eye.y > 0.5 && eye.y < 3.5;
}

TEST(flags_match_the_tutorial)
{
    test_mesh room = mesh_read(SOURCE_DIR "/data/room.obj");
    FILE *table = open_table(SOURCE_DIR "/tests/data/reference/room_flags.tsv");
    int rows = 0;
    for (rw_vec3 eye; fscanf(table, "%lf %lf %lf", &eye.x, &eye.y, &eye.z) == 3; rows++) {
        for (size_t face = 0; face < 12; face += 2) {
            const rw_vec3 corners[3] = {mesh_corner_at(&room, face, 0), mesh_corner_at(&room, face, 1),
                                        mesh_corner_at(&room, face, 2)};
            const rw_flags flags =
                rw_face_flags(box_round(corners), (rw_capsule){v3_raised(eye, -0.5), 0.5, 1}, v3(0, 0, 0));
            int expected = 0;
            assert_int_equal(fscanf(table, "%d", &expected), 1);
            assert_int_equal(100 * flags.x + 10 * flags.y + flags.z, expected);
        }
    }
    assert_int_equal(rows, 200);
    fclose(table);
    mesh_free(&room);
}

TEST(flags_cover_the_whole_move)
{
    const rw_box wall = {{5, 0, -5}, {5, 4, 5}};
    const rw_capsule ball = {{0, 1, 0}, 0.5, 1};
    assert_false(rw_face_flags(wall, ball, v3(4.4, 0, 0)).x);
    assert_true(rw_face_flags(wall, ball, v3(100, 0, 0)).x);
    assert_false(rw_face_flags(wall, ball, v3(-100, 0, 0)).x);
    assert_false(rw_face_flags(wall, ball, v3(NAN, 0, 0)).x);
}

TEST(walks_match_the_tutorial)
{
    stage s = open_room(v3(0, 2, 0));
    FILE *table = open_table(SOURCE_DIR "/tests/data/reference/room_walks.tsv");
    int rows = 0;
    int undone = 0;
    int walk = 0;
    rw_vec3 move;
    rw_vec3 eye;
    for (; fscanf(table, "%d %lf %lf %lf %lf %lf %lf", &walk, &move.x, &move.y, &move.z, &eye.x, &eye.y, &eye.z) == 7;
         rows++) {
        if (rows % 100 == 0) {
            assert_ok(rw_walker_place(s.walker, v3_raised(eye, -0.5)));
        }
        const rw_state state = step(&s, move, 1);
        assert_same(state.eye, eye);
        undone += state.restored;
    }
    assert_int_equal(rows, 600);
    assert_int_equal(undone, 239);
    fclose(table);
    stage_close(&s);
}

TEST(every_face_edge_and_corner_blocks_on_touch_and_lets_go)
{
    const rw_vec3 centre = {0, 2, 0};
    for (int cell = 0; cell < 27; cell++) {
        const int sides[3] = {cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
        const rw_vec3 touching = v3(4.5 * sides[0], 1.5 * sides[1], 4.5 * sides[2]);
        const rw_vec3 almost = v3_scale(touching, 1023.0 / 1024);
        stage s = open_room(centre);
        assert_same(step(&s, touching, 1).eye, centre);
        rw_contact blocker;
        assert_int_equal(rw_walker_contacts(s.walker, &blocker, 1), cell != 13);
        assert_same(step(&s, almost, 1).eye, v3_add(centre, almost));
        assert_same(step(&s, touching, 1).eye, v3_add(centre, almost));
        assert_same(step(&s, v3_scale(almost, -1), 1).eye, centre);
        stage_close(&s);
    }
}

TEST(a_corner_does_not_leak)
{
    stage s = open_room(v3(4.4, 3.4, 0));
    for (int i = 0; i < 500; i++) {
        assert_true(is_clear_of_margins(step(&s, i % 2 ? v3(0.07, 0, 0) : v3(0, 0.07, 0), 1).eye));
    }
    stage_close(&s);
}

TEST(a_long_step_does_not_jump_a_wall)
{
    stage s = open_room(v3(0, 2, 0));
    assert_same(step(&s, v3(0, 0, -50), 1).eye, v3(0, 2, 0));
    stage_close(&s);
}

TEST(a_slanted_face_blocks_only_where_it_is)
{
    test_mesh mesh = {0};
    mesh_add_quad(&mesh, v3(-4, 0, -4), v3(8, 0, 8), v3(0, 4, 0));
    stage s = stage_open(mesh, rw_default_settings(RW_MODE_CLASSIC), v3(6, 1, -3));
    assert_near(step(&s, v3(-8, 0, 0), 1).eye.x, -2, 0);
    assert_near(step(&s, v3(-0.3, 0, 0), 1).eye.x, -2, 0);
    stage_close(&s);
}

TEST(random_walks_follow_the_rule_and_never_enter_a_margin)
{
    uint64_t seed = 1;
    rw_vec3 eye = {0, 1.5, 0};
    stage s = open_room(eye);
    for (int i = 0; i < 100000; i++) {
        const rw_vec3 direction = random_direction(&seed);
        const rw_vec3 move = v3_scale(direction, random_scale(&seed, 0.001, 100));
        eye = is_clear_of_margins(v3_add(eye, move)) ? v3_add(eye, move) : eye;
        assert_same(step(&s, move, 1).eye, eye);
    }
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_match_the_tutorial),
        cmocka_unit_test(flags_cover_the_whole_move),
        cmocka_unit_test(walks_match_the_tutorial),
        cmocka_unit_test(every_face_edge_and_corner_blocks_on_touch_and_lets_go),
        cmocka_unit_test(a_corner_does_not_leak),
        cmocka_unit_test(a_long_step_does_not_jump_a_wall),
        cmocka_unit_test(a_slanted_face_blocks_only_where_it_is),
        cmocka_unit_test(random_walks_follow_the_rule_and_never_enter_a_margin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
