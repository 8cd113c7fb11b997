// Walkers among parts that fly about at random, judged by the oracle. An argument sets the number of steps.
#include "oracle.h"
#include "rigs.h"

#include <string.h>

// Part 1 is a sheet right across the room, which a body can only get past by being crushed. The rest are boxes.
enum { PARTS = 5, WALKERS = 4, TICKS = 200, ROLLBACK = 25 };
static const rw_box ROOM = {{-5, -3, -5}, {5, 5, 5}};

static long steps_wanted = 60000;
static long total_steps, total_crushed, total_on_parts;

// All that a rollback has to put back, but for the walkers.
typedef struct {
    uint64_t seed;
    rw_pose poses[PARTS], goals[PARTS];
    double speeds[PARTS];
    rw_intent intents[WALKERS];
} game_state;

typedef struct {
    test_mesh fixed, meshes[PARTS];
    rw_shape *shapes[PARTS];
    rw_world *world;
    rw_walker *walkers[WALKERS]; // all but the last have joined, and the last sees none of them
    double seconds;
    game_state now;
} game;

static void move_part(game *g, int i)
{
    game_state *now = &g->now;
    const double distance = v3_distance(now->poses[i].position, now->goals[i].position);
    const double share = lesser(now->speeds[i] * g->seconds / (distance + 1), 1);
    now->poses[i] = pose_between(&now->poses[i], &now->goals[i], share);
    now->poses[i].rotation = quaternion_unit(now->poses[i].rotation);
    assert_ok(rw_part_move(g->world, (rw_part_id)i + 1, now->poses[i]));
    if (distance < 0.5 || random_between(&now->seed, 0, 1) < 0.02) {
        now->goals[i] = random_pose(&now->seed, (rw_box){ROOM.min, {5, i == 0 ? 5 : -1, 5}});
        now->goals[i].rotation = i % 2 ? rw_pose_at(ROOM.min, random_between(&now->seed, 0, 360)).rotation
                                       : quaternion_unit(now->goals[i].rotation);
        now->speeds[i] = random_scale(&now->seed, 0.2, 100);
    }
}

static void play_tick(game *g)
{
    game_state *now = &g->now;
    for (int i = 0; i < PARTS; i++) {
        move_part(g, i);
    }
    for (int i = 0; i < WALKERS; i++) {
        if (random_between(&now->seed, 0, 1) < 0.05) {
            const rw_vec3 direction = random_direction(&now->seed);
            now->intents[i].velocity = v3_scale(direction, random_scale(&now->seed, 0.5, 30));
        }
        now->intents[i].jump = random_between(&now->seed, 0, 1) < 0.02;
        if (random_between(&now->seed, 0, 1) < 0.01) {
            assert_ok(rw_walker_set_height(g->walkers[i], random_between(&now->seed, 0.5, 3)));
        }
        assert_ok(rw_walker_step(g->walkers[i], now->intents[i], g->seconds));
    }
}

static game game_open(uint64_t seed)
{
    game g = {.fixed = mesh_soup(&seed, 15), .seconds = random_scale(&seed, 1.0 / 240, 1.0 / 20)};
    mesh_add_box(&g.fixed, ROOM.min, ROOM.max);
    g.world = world_of(&g.fixed);
    for (int i = 0; i < PARTS; i++) {
        const rw_vec3 half = random_point(&seed, (rw_box){{0.01, 0.01, 0.5}, {2.5, 0.6, 2.5}});
        if (i == 0) {
            mesh_add_quad(&g.meshes[i], v3(0, -20, -20), v3(0, 40, 0), v3(0, 0, 40));
        } else {
            mesh_add_box(&g.meshes[i], v3_scale(half, -1), half);
        }
        g.now.poses[i] = g.now.goals[i] = rw_pose_at(v3(i == 0 ? 4.9 : 0, i == 0 ? 0 : -3.7, 0), 0);
        assert_ok(rw_shape_create(mesh_view(&g.meshes[i]), &g.shapes[i]));
        assert_ok(rw_part_add(g.world, g.shapes[i], g.now.poses[i], 1, &(rw_part_id){0}));
    }
    for (int i = 0; i < WALKERS; i++) {
        rw_settings settings = rw_default_settings(i == 0 ? RW_MODE_FLY : RW_MODE_WALK);
        settings.radius = random_between(&seed, 0.15, 0.45);
        settings.ignored_layers = i == WALKERS - 1 ? 2 : 0;
        for (bool fits = false; !fits;) {
            const rw_capsule body = {random_point(&seed, (rw_box){{-3, -2.9, -3}, {3, 0, 3}}), 0.5, 1.9};
            assert_ok(rw_body_fits(g.world, body, &fits));
            fits = fits && rw_walker_create(g.world, settings, body.feet, &g.walkers[i]) == RW_OK;
        }
        if (i < WALKERS - 1) {
            assert_ok(rw_walker_join(g.walkers[i], g.world, 2, &(rw_part_id){0}));
        }
    }
    g.now.seed = seed;
    return g;
}

static void game_close(game *g)
{
    for (int i = 0; i < WALKERS; i++) {
        rw_walker_destroy(g->walkers[i]);
    }
    rw_world_destroy(g->world);
    for (int i = 0; i < PARTS; i++) {
        rw_shape_destroy(g->shapes[i]);
        mesh_free(&g->meshes[i]);
    }
    mesh_free(&g->fixed);
}

static bool is_before_sheet(const game *g, rw_state state)
{
    const transform sheet = transform_of_pose(&g->now.poses[0]);
    return v3_dot(v3_sub(v3_raised(state.body.feet, state.body.radius), sheet.origin), sheet.x) > 0;
}

static void judge(const game *g, int which, const test_mesh *moving, bool may_cross, bool was_before_sheet)
{
    const rw_state state = rw_walker_state(g->walkers[which]);
    assert_between(oracle_clearance(&g->fixed, state.body, 0), -1e-4, 0);
    assert_true(box_holds(ROOM, (rw_box){state.eye, state.eye}) && !state.returned);
    total_steps++;
    total_crushed += state.crushed;
    total_on_parts += state.grounded && state.ground.part != 0;
    if (state.crushed) {
        return;
    }
    assert_between(oracle_clearance(moving, state.body, 0), -1e-4, 0);
    assert_true(may_cross || is_before_sheet(g, state) == was_before_sheet);
    for (int i = 0; which < WALKERS - 1 && i < which; i++) {
        const rw_state other = rw_walker_state(g->walkers[i]);
        assert_true(other.crushed || gap_between(state.body, other.body) > -1e-9);
    }
}

static void play_and_judge(game *g)
{
    bool sides[WALKERS];
    bool were_crushed[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        const rw_state state = rw_walker_state(g->walkers[i]);
        sides[i] = is_before_sheet(g, state);
        were_crushed[i] = state.crushed;
    }
    play_tick(g);
    test_mesh moving = {0};
    for (int i = 0; i < PARTS; i++) {
        mesh_add_posed(&moving, &g->meshes[i], &g->now.poses[i]);
    }
    for (int i = 0; i < WALKERS; i++) {
        judge(g, i, &moving, were_crushed[i], sides[i]);
    }
    mesh_free(&moving);
}

typedef struct {
    unsigned char bytes[WALKERS][RW_MAX_SNAPSHOT];
} snapshots;

static snapshots save_walkers(const game *g)
{
    snapshots saved = {0};
    for (int i = 0; i < WALKERS; i++) {
        rw_walker_save(g->walkers[i], saved.bytes[i]);
    }
    return saved;
}

static void play_twice(game *g)
{
    const game_state then = g->now;
    const snapshots start = save_walkers(g);
    for (int tick = 0; tick < ROLLBACK; tick++) {
        play_and_judge(g);
    }
    const snapshots end = save_walkers(g);
    g->now = then;
    for (int i = 0; i < WALKERS; i++) {
        assert_ok(rw_walker_restore(g->walkers[i], start.bytes[i], RW_MAX_SNAPSHOT));
    }
    for (int i = 0; i < PARTS; i++) {
        assert_ok(rw_part_place(g->world, (rw_part_id)i + 1, then.poses[i]));
    }
    for (int tick = 0; tick < ROLLBACK; tick++) {
        play_tick(g);
    }
    const snapshots again = save_walkers(g);
    assert_true(memcmp(&again, &end, sizeof end) == 0);
}

TEST(no_face_is_crossed_and_a_rollback_repeats_exactly)
{
    for (uint64_t seed = 1; total_steps < steps_wanted; seed++) {
        game g = game_open(seed);
        for (int tick = 0; tick < TICKS; tick += ROLLBACK) {
            play_twice(&g);
        }
        game_close(&g);
    }
    print_message("%ld steps: %ld crushed, %ld on parts\n", total_steps, total_crushed, total_on_parts);
    assert_between((double)total_crushed / (double)total_steps, 0.01, 0.5);
    assert_true(total_on_parts * 50 > total_steps);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        steps_wanted = strtol(argv[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_face_is_crossed_and_a_rollback_repeats_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
