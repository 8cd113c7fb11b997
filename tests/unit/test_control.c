// What a game asks of a walker: speeds, changes in mid-air, hits, and snapshots.
#include "journeys.h"

#include <string.h>

static const rw_vec3 STILL = {0, 0, 0};

TEST(a_set_speed_launches_the_body_and_the_landing_gives_it_back)
{
    for (int rate = 20; rate <= 320; rate *= 2) {
        stage s = open_walk(mesh_floor(), STILL);
        assert_ok(rw_walker_set_vertical_speed(s.walker, -3));
        assert_true(step(&s, STILL, TICK).grounded);
        assert_ok(rw_walker_set_vertical_speed(s.walker, 10));
        rw_state state = step(&s, v3(2, 0, 0), 1.0 / rate);
        assert_near(state.velocity.x, 2, 1e-9);
        assert_near(state.velocity.y, 10 - 9.81 / 2 / rate, 1e-9);
        while (!state.grounded) {
            assert_near(state.landing_speed, 0, 0);
            state = step(&s, STILL, 1.0 / rate);
        }
        assert_near(state.landing_speed, 10, 1e-3);
        assert_near(step(&s, STILL, TICK).landing_speed, 0, 0);
        assert_int_equal(rw_walker_set_vertical_speed(s.walker, NAN), RW_BAD_NUMBER);
        stage_close(&s);
    }
}

TEST(tuning_ends_neither_a_jump_nor_a_crouch)
{
    rw_settings settings = rw_default_settings(RW_MODE_WALK);
    stage s = open_walk(mesh_floor(), STILL);
    assert_ok(rw_walker_set_height(s.walker, 1));
    const rw_state rising = hold(&s, (rw_intent){STILL, true}, 0.1, TICK).end;
    settings.gravity = 1;
    assert_ok(rw_walker_tune(s.walker, settings));
    const rw_state later = step(&s, STILL, 1);
    assert_near(later.vertical_speed, rising.vertical_speed - 1, 1e-9);
    assert_near(later.body.height, 1, 1e-12);
    settings.radius = 0.3;
    assert_int_equal(rw_walker_tune(s.walker, settings), RW_BAD_NUMBER);
    stage_close(&s);
}

TEST(a_fall_can_go_on_and_has_a_terminal_speed)
{
    rw_settings settings = rw_default_settings(RW_MODE_WALK);
    settings.keeps_falling = true;
    stage s = stage_open(mesh_floor(), settings, v3(19, 0, 0));
    const rw_state state = go(&s, v3(2, 0, 0), 10).end;
    assert_between(state.body.feet.y, -500, -300);
    assert_near(state.vertical_speed, -RW_TERMINAL_SPEED, 0);
    assert_ok(rw_walker_set_vertical_speed(s.walker, -200));
    assert_near(step(&s, STILL, TICK).velocity.y, -200, 1e-6);
    stage_close(&s);
}

TEST(a_face_that_is_hit_on_the_way_is_reported)
{
    // A post that one long step glances off.
    stage s = open_walk(floor_with_box(v3(2, 0, 0.2), v3(2.1, 3, 0.3)), STILL);
    assert_between(step(&s, v3(50, 0, 0), 0.1).body.feet.x, 4.5, 5);
    rw_contact found[32];
    assert_int_equal(rw_walker_contacts(s.walker, found, 32), 1);
    const size_t count = rw_walker_hits(s.walker, found, 32);
    assert_true(count > 1 && found[count - 1].face >= 2);
    step(&s, v3(1, 0, 0), 0.01);
    assert_int_equal(rw_walker_hits(s.walker, found, 32), 1);
    stage_close(&s);
}

TEST(on_stairs_the_ground_is_a_tread)
{
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        const rw_vec3 way = v3_unit(v3_horizontal(random_direction(&seed)));
        const rw_vec3 across = {4 * way.z, 0, -4 * way.x};
        test_mesh mesh = mesh_floor();
        rw_vec3 corner = v3_along(way, across, -0.5);
        for (int i = 0; i < 8; i++) {
            const rw_vec3 top = v3_raised(corner, 0.18);
            const rw_vec3 next = v3_along(top, way, i < 7 ? 0.28 : 5);
            const rw_vec3 strip[] = {corner, top, next};
            for (int k = 0; k < 2; k++) {
                mesh_add_triangle(&mesh, strip[k], v3_add(strip[k], across), strip[k + 1]);
                mesh_add_triangle(&mesh, strip[k + 1], v3_add(strip[k], across), v3_add(strip[k + 1], across));
            }
            corner = next;
        }
        stage s = open_walk(mesh, STILL);
        for (int i = 0; i < 480; i++) {
            const rw_state state = step(&s, v3_scale(way, i < 240 ? 2 : -2), TICK);
            assert_true(state.grounded && (state.ground.face < 2 || (state.ground.face - 2) % 4 >= 2));
        }
        stage_close(&s);
    }
}

TEST(a_snapshot_in_the_air_or_in_a_duct_goes_into_any_walker)
{
    stage s = open_walk(floor_with_box(v3(1, 0.7, -5), v3(4, 3, 5)), STILL);
    stage other =
        stage_open(floor_with_box(v3(1, 0.7, -5), v3(4, 3, 5)), rw_default_settings(RW_MODE_FLY), v3(9, 9, 9));
    assert_ok(rw_walker_set_height(s.walker, 0.6));
    for (int i = 0; i < 400; i++) {
        unsigned char saved[2][RW_MAX_SNAPSHOT];
        assert_ok(rw_walker_restore(other.walker, saved[0], rw_walker_save(s.walker, saved[0])));
        const rw_intent intent = {v3(2, 0, 0.3), i > 100};
        assert_ok(rw_walker_step(s.walker, intent, TICK));
        assert_ok(rw_walker_step(other.walker, intent, TICK));
        const size_t size = rw_walker_save(s.walker, saved[0]);
        assert_int_equal(rw_walker_save(other.walker, saved[1]), size);
        assert_memory_equal(saved[0], saved[1], size);
    }
    assert_between(rw_walker_state(other.walker).body.feet.x, 6, 7);
    stage_close(&s);
    stage_close(&other);
}

TEST(damaged_snapshots_are_refused_or_harmless)
{
    uint64_t seed = 2;
    stage s = open_walk(floor_with_box(v3(1, 0, -5), v3(2, 3, 5)), STILL);
    go(&s, v3(2, 0, 0), 1);
    unsigned char saved[RW_MAX_SNAPSHOT];
    const size_t size = rw_walker_save(s.walker, saved);
    for (size_t cut = 0; cut < size; cut++) {
        assert_int_equal(rw_walker_restore(s.walker, saved, cut), RW_BAD_NUMBER);
    }
    for (int i = 0; i < 3000; i++) {
        unsigned char damaged[RW_MAX_SNAPSHOT];
        memcpy(damaged, saved, size);
        damaged[(size_t)random_between(&seed, 0, (double)size)] = (unsigned char)random_between(&seed, 0, 256);
        rw_walker_restore(s.walker, damaged, size);
        assert_true(v3_within(step(&s, v3(1, 0, 1), TICK).eye, 2e6));
    }
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_speed_launches_the_body_and_the_landing_gives_it_back),
        cmocka_unit_test(tuning_ends_neither_a_jump_nor_a_crouch),
        cmocka_unit_test(a_fall_can_go_on_and_has_a_terminal_speed),
        cmocka_unit_test(a_face_that_is_hit_on_the_way_is_reported),
        cmocka_unit_test(on_stairs_the_ground_is_a_tread),
        cmocka_unit_test(a_snapshot_in_the_air_or_in_a_duct_goes_into_any_walker),
        cmocka_unit_test(damaged_snapshots_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
