// Random walks judged by the oracle. An argument sets the number of steps.
#include "check.h"
#include "oracle.h"

enum { STEPS_PER_WALK = 250, KINDS = 3 };

static long steps_per_kind = 40000;
static long total_steps, total_restores, total_reversals, total_one_way;

// A closed mesh: nothing may leave its bounds.
typedef struct {
    const test_mesh *mesh;
    const rw_world *world;
    rw_box starts;
} arena;

static rw_settings random_settings(uint64_t *seed)
{
    rw_settings settings = rw_default_settings(random_between(seed, 0, 1) < 0.7 ? RW_MODE_WALK : RW_MODE_FLY);
    if (random_between(seed, 0, 1) < 0.3) {
        settings.radius = random_between(seed, 0.1, 0.5);
        settings.height = random_between(seed, 2 * settings.radius, 2);
        settings.step_height = random_between(seed, 0, 0.5);
        settings.max_slope = random_between(seed, 20, 70);
    }
    return settings;
}

// A way is clear if nothing is near the body along it, once it is lifted off the floor.
static void check_moves_when_clear(const arena *space, rw_state before, rw_state after, rw_vec3 move)
{
    const double length = v3_length(move);
    if (after.returned || v3_dot(v3_sub(after.body.feet, before.body.feet), move) > 0) {
        return;
    }
    const double reach = lesser(length, 0.05);
    for (int i = 1; i <= 8; i++) {
        rw_capsule ahead = before.body;
        ahead.feet = v3_along(ahead.feet, move, reach / length * i / 8);
        if (oracle_clearance(space->mesh, ahead, 0.01) < RW_CONTACT_GAP + 1e-4) {
            return;
        }
    }
    // In the air, a slope further down may push it back by more than it gained.
    if (before.grounded && after.grounded && after.body.feet.y > before.body.feet.y - 0.001) {
        fail_msg("stuck at %.17g, %.17g, %.17g", before.body.feet.x, before.body.feet.y, before.body.feet.z);
    }
}

// Within a short step the path is all but straight, so no face may lie between its ends. A long one may go round a
// corner, and for those the closed meshes are the check.
static void check_crosses_nothing(const arena *space, rw_state before, rw_state after)
{
    const double radius = before.body.radius;
    if (v3_length(v3_sub(after.body.feet, before.body.feet)) > 2 * radius) {
        return;
    }
    const double heights[] = {radius, lesser(before.body.height, after.body.height) - radius};
    for (int i = 0; i < 2; i++) {
        const rw_vec3 from = v3_raised(before.body.feet, heights[i]);
        assert_true(oracle_crossing(space->mesh, from, v3_raised(after.body.feet, heights[i])) > 1);
    }
}

// Heads back to where a short step on the ground began, and counts the times that it cannot get there.
static void try_reversing(rw_walker *walker, rw_state before, rw_state after)
{
    const double length = v3_length(v3_horizontal(v3_sub(after.body.feet, before.body.feet)));
    if (!before.grounded || !after.grounded || !within(length, 0.005, 0.1)) {
        return;
    }
    rw_vec3 left = v3(0, 0, 0);
    for (int i = 0; i < 8; i++) {
        left = v3_horizontal(v3_sub(before.body.feet, rw_walker_state(walker).body.feet));
        assert_ok(rw_walker_step(walker, (rw_intent){v3_scale(left, 100), false}, 0.01));
    }
    total_reversals++;
    if (v3_length(left) > length / 2) {
        total_one_way++;
    }
}

static void walk_at_random(const arena *space, uint64_t *seed)
{
    const rw_settings settings = random_settings(seed);
    rw_walker *walker = NULL;
    for (bool fits = false; !fits;) {
        const rw_capsule body = {random_point(seed, space->starts), settings.radius, settings.height};
        assert_ok(rw_body_fits(space->world, body, &fits));
        fits = fits && rw_walker_create(space->world, settings, body.feet, &walker) == RW_OK;
    }
    const rw_box bounds = rw_world_bounds(space->world);
    rw_intent intent = {0};
    double seconds = 0;
    for (int i = 0; i < STEPS_PER_WALK; i++) {
        if (i % 10 == 0) {
            const rw_vec3 direction = random_direction(seed);
            const bool ordinary = random_between(seed, 0, 1) < 0.6;
            intent.velocity = v3_scale(settings.mode == RW_MODE_WALK ? v3_unit(v3_horizontal(direction)) : direction,
                                       ordinary ? random_between(seed, 1, 6) : random_scale(seed, 0.1, 1000));
            seconds = random_scale(seed, 1.0 / 240, ordinary ? 1.0 / 30 : 0.5);
        }
        intent.jump = random_between(seed, 0, 1) < 0.01;
        if (random_between(seed, 0, 1) < 0.01) {
            assert_ok(rw_walker_set_height(walker, random_between(seed, 0.5, 4)));
        }
        const rw_state before = rw_walker_state(walker);
        assert_ok(rw_walker_step(walker, intent, seconds));
        const rw_state after = rw_walker_state(walker);
        assert_between(oracle_clearance(space->mesh, after.body, 0), -1e-4, 0);
        assert_false(after.returned);
        assert_between(after.eye.x, bounds.min.x, bounds.max.x);
        assert_between(after.eye.y, bounds.min.y, bounds.max.y);
        assert_between(after.eye.z, bounds.min.z, bounds.max.z);
        check_moves_when_clear(space, before, after, v3_scale(intent.velocity, seconds));
        if (v3_length(intent.velocity) * seconds < settings.radius) {
            check_crosses_nothing(space, before, after);
        }
        if (settings.mode == RW_MODE_WALK && i % 7 == 0) {
            try_reversing(walker, before, after);
        }
        total_restores += after.restored ? 1 : 0;
        total_steps++;
    }
    rw_walker_destroy(walker);
}

static void walk_in(test_mesh mesh, rw_box starts, uint64_t *seed, long steps)
{
    rw_world *world = world_of(&mesh);
    for (; steps > 0; steps -= STEPS_PER_WALK) {
        walk_at_random(&(arena){&mesh, world, starts}, seed);
    }
    rw_world_destroy(world);
    mesh_free(&mesh);
}

TEST(nothing_enters_a_face_of_a_soup)
{
    uint64_t seed = 2;
    for (long done = 0; done < steps_per_kind; done += 1000) {
        test_mesh mesh = mesh_soup(&seed, (int)random_between(&seed, 20, 200));
        mesh_add_box(&mesh, v3(-5, -3, -5), v3(5, 5, 5));
        walk_in(mesh, (rw_box){{-4, -3, -4}, {4, 3, 4}}, &seed, 1000);
    }
}

TEST(nothing_leaves_a_noisy_room)
{
    uint64_t seed = 3;
    for (long done = 0; done < steps_per_kind; done += 2000) {
        const double cell = random_between(&seed, 0.2, 0.6);
        const test_mesh mesh = mesh_scan(&seed, cell, random_scale(&seed, 0.001, 0.03));
        walk_in(mesh, (rw_box){{0.5, 0.95, 0.5}, {6.7, 1.1, 6.7}}, &seed, 2000);
    }
}

TEST(nothing_enters_a_face_of_the_house)
{
    uint64_t seed = 4;
    test_mesh mesh = mesh_read(SOURCE_DIR "/data/house.obj");
    mesh_add_box(&mesh, v3(-12.7, -1, -11.7), v3(12.7, 12, 13.7));
    walk_in(mesh, (rw_box){{-6, 0, -5}, {6, 3.5, 8}}, &seed, steps_per_kind);
}

TEST(restores_are_under_one_step_in_100000)
{
    print_message("%ld restores in %ld steps\n", total_restores, total_steps);
    assert_true(total_restores * 100000 < total_steps);
}

TEST(steps_on_the_ground_can_be_reversed)
{
    print_message("%ld of %ld could not be reversed\n", total_one_way, total_reversals);
    assert_true(total_reversals > 1000);
    assert_true(total_one_way * 1000 < total_reversals);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        steps_per_kind = strtol(argv[1], NULL, 10) / KINDS + 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_enters_a_face_of_a_soup),     cmocka_unit_test(nothing_leaves_a_noisy_room),
        cmocka_unit_test(nothing_enters_a_face_of_the_house),  cmocka_unit_test(restores_are_under_one_step_in_100000),
        cmocka_unit_test(steps_on_the_ground_can_be_reversed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
