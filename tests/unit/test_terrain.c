// Ground that is hard to judge: creases, cliffs, ramps that end in steps, and rubble.
#include "journeys.h"

static double tangent(double degrees)
{
    return tan(degrees * RADIANS_PER_DEGREE);
}

TEST(a_step_is_measured_from_the_ramp_at_its_foot)
{
    uint64_t seed = 1;
    for (int i = 0; i < 120; i++) {
        const double foot = 2 * tangent(random_between(&seed, 3, 45));
        const double landing = i % 3 == 0 ? random_between(&seed, 0.06, 0.3) : 0;
        const bool too_high = i % 2;
        const double top = foot + (too_high ? 0.36 : 0.34);
        const rw_vec2 profile[] = {{0, 0},  {1, 0}, {3, foot}, {3.001 + landing, foot}, {3.001 + landing, top},
                                   {9, top}};
        stage s = open_profile(&seed, profile, 6, 0);
        const double speed = random_between(&seed, 0.5, 6);
        assert_int_equal(go(&s, v3(speed, 0, 0), 4 / speed).end.body.feet.x > 4, !too_high);
        stage_close(&s);
    }
}

// How far above the line of a slope that starts at x = 1 a running jump gets.
static double clearance_of_jump(stage s, double gradient)
{
    const rw_vec3 run = {5, 0, 0};
    go(&s, run, 0.5);
    rw_state state = hold(&s, (rw_intent){run, true}, TICK, TICK).end;
    const double start = state.body.feet.y - gradient * state.body.feet.x;
    double most = 0;
    for (int i = 0; i < 200 && !state.grounded; i++) {
        state = step(&s, run, TICK);
        most = greater(most, state.body.feet.y - gradient * state.body.feet.x - start);
    }
    stage_close(&s);
    return most;
}

TEST(a_running_jump_is_as_high_above_a_slope_or_a_stair_as_above_a_floor)
{
    uint64_t seed = 2;
    for (int degrees = 0; degrees < 50; degrees += 7) {
        const rw_vec2 slope[] = {{0, 0}, {1, 0}, {13, 12 * tangent(degrees)}};
        assert_near(clearance_of_jump(open_profile(&seed, slope, 3, 0), tangent(degrees)), 0.8, 0.05);
    }
    for (int going = 24; going <= 34; going++) {
        test_mesh mesh = mesh_floor();
        for (int i = 0; i < 40; i++) {
            mesh_add_box(&mesh, v3(1 + i * going / 100.0, 0, -2), v3(19, 0.18 * (i + 1), 2));
        }
        assert_between(clearance_of_jump(open_walk(mesh, v3(0, 0, 0)), 18.0 / going), 0.3, 1.3);
    }
}

// A floor that narrows to nothing at z = 3, so that the walls lift the body at `lead_in` degrees, and from there a V
// that rises at `crease` degrees.
static test_mesh ditch(double sides, double lead_in, double crease)
{
    const double half = 6 * tangent(lead_in) / tangent(sides);
    test_mesh mesh = {0};
    const rw_vec3 mouth = {0, 0, 3};
    mesh_add_triangle(&mesh, v3(-half, 0, -3), v3(half, 0, -3), mouth);
    for (int side = -1; side <= 1; side += 2) {
        const rw_vec3 up = {side * 3 / tangent(sides), 3, 0};
        mesh_add_quad(&mesh, mouth, v3(half * side, 0, -6), up);
        mesh_add_quad(&mesh, mouth, v3(0, 9 * tangent(crease), 9), up);
    }
    return mesh;
}

TEST(a_gentle_crease_is_ground_in_both_directions_and_a_steep_one_is_not)
{
    uint64_t seed = 3;
    for (int i = 0; i < 300; i++) {
        const bool is_steep = i % 3 == 2;
        const double crease = is_steep ? random_between(&seed, 33, 48) : random_between(&seed, 0, 26) * (i % 3);
        const double sides = random_between(&seed, 53, 72);
        stage s = open_walk(ditch(sides, random_between(&seed, 16, 28), crease), v3(0.02, 0, 0));
        const double speed = random_between(&seed, 1, 6);
        const journey in = go(&s, v3(0, 0, speed), 7 / speed);
        assert_between(in.end.body.feet.z, is_steep ? 2 : 6.5, is_steep ? 3.2 : 7.1);
        if (is_steep) {
            assert_between(hold(&s, (rw_intent){v3(0, 0, speed), true}, 5, TICK).highest, 0.5, 1.5);
        } else {
            const journey out = go(&s, v3(0, 0, -speed), 7 / speed);
            assert_between(out.end.body.feet.z, -0.5, 0.1);
            assert_int_equal(in.airborne_ticks + out.airborne_ticks, 0);
        }
        stage_close(&s);
    }
}

TEST(noise_is_no_foothold_on_a_cliff)
{
    uint64_t seed = 4;
    for (int degrees = 54; degrees < 80; degrees += 3) {
        stage s = open_profile(&seed, (rw_vec2[]){{0, 0}, {1, 0}, {1 + 3 / tangent(degrees), 3}}, 3, 0.005);
        assert_between(hold(&s, (rw_intent){v3(2.5, 0, 0), true}, 6, TICK).highest, 0.7, 1.1);
        stage_close(&s);
    }
}

// A square of 12 cells a side from the origin, with each corner at a random height.
static test_mesh rubble(uint64_t *seed, double cell, double height)
{
    enum { CELLS = 12 };
    rw_vec3 corners[CELLS + 1][CELLS + 1];
    test_mesh mesh = {0};
    for (int x = 0; x <= CELLS; x++) {
        for (int z = 0; z <= CELLS; z++) {
            corners[x][z] = v3(x * cell, random_between(seed, 0, height), z * cell);
            if (x > 0 && z > 0) {
                mesh_add_triangle(&mesh, corners[x - 1][z - 1], corners[x][z - 1], corners[x][z]);
                mesh_add_triangle(&mesh, corners[x - 1][z - 1], corners[x][z], corners[x - 1][z]);
            }
        }
    }
    return mesh;
}

TEST(after_a_fall_off_any_edge_the_body_stands)
{
    uint64_t seed = 5;
    int falls = 0;
    for (int i = 0; i < 200; i++) {
        stage s = open_walk(rubble(&seed, 0.4, 0.4), v3(2.4, 0.45, 2.4));
        const rw_vec3 velocity = v3_scale(v3_unit(v3_horizontal(random_direction(&seed))), random_between(&seed, 2, 6));
        rw_state state = go(&s, v3(0, 0, 0), 0.5).end;
        for (int tick = 0; tick < 500 && !state.returned; tick++) {
            state = step(&s, velocity, TICK);
        }
        falls += state.returned;
        assert_true(!state.returned || (state.grounded && go(&s, v3(0, 0, 0), 0.2).airborne_ticks == 0));
        stage_close(&s);
    }
    assert_true(falls > 150);
}

// Shaking is going back against the key again and again, and getting nowhere.
static bool shakes(const stage *s, rw_vec3 velocity)
{
    const rw_state start = go(s, velocity, 3).end;
    rw_state before = start;
    int setbacks = 0;
    double path = 0;
    bool was_going_back = false;
    for (int i = 0; i < 360; i++) {
        const rw_state now = step(s, velocity, TICK);
        const bool goes_back = v3_dot(v3_sub(now.eye, before.eye), velocity) < -1e-6;
        setbacks += goes_back && !was_going_back;
        was_going_back = goes_back;
        path += v3_distance(now.eye, before.eye);
        before = now;
    }
    return setbacks > 1 && v3_dot(v3_sub(before.eye, start.eye), v3_unit(velocity)) < path / 4;
}

TEST(a_key_held_against_anything_ends_at_rest_or_in_steady_progress)
{
    uint64_t seed = 6;
    for (int i = 0; i < 600; i++) {
        test_mesh mesh = i % 3 == 0 ? rubble(&seed, 1, 1.3) : mesh_floor();
        mesh_add_box(&mesh, v3(0, -1, 0), v3(12, 9, 12));
        // Boards and boxes of about a step's height, close to the walls.
        for (int k = 0; i % 3 != 0 && k < 40; k++) {
            const double along = random_between(&seed, 0, 12);
            const double out = random_between(&seed, 0.02, 0.5);
            const rw_vec3 low = {k % 2 ? along : out, 0, k % 2 ? out : along};
            const rw_vec3 size = random_point(&seed, (rw_box){{0, 0.05, 0}, {0.6, 0.45, 0.6}});
            mesh_add_box(&mesh, low, v3_add(low, v3(k % 4 == 0 ? 0 : size.x, size.y, k % 4 == 1 ? 0 : size.z)));
        }
        stage s = open_walk(mesh, v3(3, 1.4, 3));
        const rw_vec3 way = v3_unit(random_point(&seed, (rw_box){{-1, 0, -1}, {0.3, 0, 0.3}}));
        if (shakes(&s, v3_scale(way, random_between(&seed, 1.5, 6)))) {
            fail_msg("scene %d shakes", i);
        }
        stage_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_is_measured_from_the_ramp_at_its_foot),
        cmocka_unit_test(a_running_jump_is_as_high_above_a_slope_or_a_stair_as_above_a_floor),
        cmocka_unit_test(a_gentle_crease_is_ground_in_both_directions_and_a_steep_one_is_not),
        cmocka_unit_test(noise_is_no_foothold_on_a_cliff),
        cmocka_unit_test(after_a_fall_off_any_edge_the_body_stands),
        cmocka_unit_test(a_key_held_against_anything_ends_at_rest_or_in_steady_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
