// Lifts, platforms, rams and crushers; layers; and crowds.
#include "rigs.h"

static const rw_vec3 STILL = {0, 0, 0};

// A floor at y = 0, a walker, and part 1, which is a box.
typedef struct {
    stage s;
    rw_shape *box;
    rw_vec3 at;
} rig;

static rig rig_open(test_mesh mesh, rw_box box, rw_vec3 feet)
{
    rig made = {.s = {mesh, world_of(&mesh), NULL}, .box = box_shape(box.min, box.max)};
    assert_ok(rw_part_add(made.s.world, made.box, rw_pose_at(STILL, 0), 4, &(rw_part_id){0}));
    assert_ok(rw_walker_create(made.s.world, rw_default_settings(RW_MODE_WALK), feet, &made.s.walker));
    return made;
}

static void rig_close(rig *r)
{
    stage_close(&r->s);
    rw_shape_destroy(r->box);
}

static rw_state drive(rig *r, rw_vec3 velocity, int ticks, rw_intent intent)
{
    for (int i = 0; i < ticks; i++) {
        r->at = v3_along(r->at, velocity, TICK);
        assert_ok(rw_part_move(r->s.world, 1, rw_pose_at(r->at, 0)));
        assert_ok(rw_walker_step(r->s.walker, intent, TICK));
    }
    return rw_walker_state(r->s.walker);
}

static const rw_box PLATFORM = {{-1, 4.9, -1}, {1, 5, 1}};
static const rw_intent IDLE = {.jump = false};

TEST(a_platform_carries_a_body_at_any_speed_and_a_jump_lands_where_it_took_off)
{
    uint64_t seed = 1;
    for (int i = 0; i < 100; i++) {
        rig r = rig_open((test_mesh){0}, PLATFORM, v3(0.5, 5, 0));
        const rw_vec3 velocity = v3_scale(random_direction(&seed), random_scale(&seed, 0.01, 500));
        drive(&r, STILL, 1, IDLE);
        rw_state state = drive(&r, velocity, 10, IDLE);
        assert_true(state.grounded && state.ground.part == 1);
        assert_near(v3_distance(state.velocity, velocity), 0, 1e-6);
        drive(&r, velocity, 1, (rw_intent){STILL, true});
        assert_near(drive(&r, velocity, 48, IDLE).body.feet.y - r.at.y, 5.817, 0.01);
        state = drive(&r, velocity, 60, IDLE);
        assert_true(state.grounded);
        assert_near(v3_distance(v3_sub(state.body.feet, r.at), v3(0.5, 5.002, 0)), 0, 1e-4);
        rig_close(&r);
    }
}

TEST(a_turntable_turns_the_body_with_no_drift)
{
    for (int degrees = 1; degrees < 180; degrees *= 3) {
        rig r = rig_open(mesh_floor(), PLATFORM, v3(0.9, 5, 0));
        double turned = 0;
        for (int i = 1; i <= 360; i++) {
            assert_ok(rw_part_move(r.s.world, 1, rw_pose_at(STILL, degrees * i)));
            turned += step(&r.s, STILL, TICK).turn;
        }
        assert_near(turned, 360 * degrees, 1e-6);
        assert_near(v3_distance(rw_walker_state(r.s.walker).body.feet, v3(0.9, 5.002, 0)), 0, 1e-6);
        rig_close(&r);
    }
}

TEST(a_thin_ram_pushes_the_body_at_any_speed_and_in_any_mode)
{
    uint64_t seed = 2;
    for (int i = 0; i < 60; i++) {
        rig r = rig_open(mesh_floor(), (rw_box){{-1, -1, -3}, {-1, 4, 3}}, v3(0, 0.01, 0));
        assert_ok(rw_walker_configure(r.s.walker, rw_default_settings((rw_mode)(i % 3))));
        const int ticks = (int)random_scale(&seed, 1, 500);
        const rw_state state = drive(&r, v3(12 / TICK / ticks, 0, 0), ticks, IDLE);
        assert_near(state.body.feet.x, 11.002 + state.body.radius, 1e-4);
        assert_false(state.crushed);
        rig_close(&r);
    }
}

TEST(a_crusher_leaves_the_body_where_it_stood_however_thick_it_is)
{
    uint64_t seed = 3;
    for (int i = 0; i < 60; i++) {
        const double thickness = i % 2 ? 0.5 : 4;
        const double travel = i % 2 ? 1.9 : 3;
        rig r = rig_open(mesh_floor(), (rw_box){{-2, 2, -2}, {2, 2 + thickness, 2}}, STILL);
        const int ticks = (int)random_scale(&seed, 1, 300);
        assert_true(drive(&r, v3(0, -travel / TICK / ticks, 0), ticks, IDLE).crushed);
        assert_true(drive(&r, STILL, 20, (rw_intent){STILL, true}).crushed);
        drive(&r, v3(0, travel / TICK / ticks, 0), ticks, IDLE);
        const rw_state state = drive(&r, STILL, 1, IDLE);
        assert_true(state.grounded && !state.crushed);
        assert_near(v3_distance(state.body.feet, v3(0, 0.002, 0)), 0, 1e-4);
        rig_close(&r);
    }
}

TEST(a_crushed_body_can_be_restored_in_a_world_with_no_parts)
{
    rig r = rig_open(mesh_floor(), (rw_box){{-2, 2, -2}, {2, 3, 2}}, STILL);
    assert_true(drive(&r, v3(0, -10, 0), 12, IDLE).crushed);
    unsigned char snapshot[RW_MAX_SNAPSHOT];
    stage bare = stage_open(mesh_floor(), rw_default_settings(RW_MODE_WALK), STILL);
    assert_ok(rw_walker_restore(bare.walker, snapshot, rw_walker_save(r.s.walker, snapshot)));
    const rw_state state = step(&bare, v3(1, 0, 0), 0.5);
    assert_false(state.crushed);
    assert_near(state.body.feet.x, 0.5, 1e-6);
    stage_close(&bare);
    rig_close(&r);
}

TEST(a_body_pinned_by_a_door_can_leave_sideways_but_not_through_it)
{
    rig r = rig_open(floor_with_box(v3(0.5, 0, -9), v3(1, 3, 9)), (rw_box){{-1.1, 0, -1}, {-1, 3, 1}}, STILL);
    assert_true(drive(&r, v3(1, 0, 0), 132, IDLE).crushed);
    assert_near(drive(&r, STILL, 60, (rw_intent){v3(-2, 0, 0), false}).body.feet.x, 0.248, 0.01);
    assert_false(drive(&r, STILL, 120, (rw_intent){v3(0, 0, 2), false}).crushed);
    rig_close(&r);
}

TEST(ground_that_is_removed_or_switched_off_bears_no_more)
{
    for (int way = 0; way < 4; way++) {
        rig r = rig_open(mesh_floor(), PLATFORM, v3(0, 5, 0));
        rw_settings settings = rw_default_settings(RW_MODE_WALK);
        settings.ignored_layers = 4;
        assert_true(step(&r.s, STILL, TICK).grounded);
        if (way == 0) {
            assert_ok(rw_part_remove(r.s.world, 1));
            assert_int_equal(rw_part_remove(r.s.world, 1), RW_BAD_INDEX);
            rw_shape_destroy(r.box);
            r.box = NULL;
        } else if (way == 1) {
            assert_ok(rw_part_set_layers(r.s.world, 1, 0));
        } else {
            assert_ok(way == 2 ? rw_part_place(r.s.world, 1, rw_pose_at(v3(5, 0, 0), 0))
                               : rw_walker_tune(r.s.walker, settings));
        }
        assert_near(v3_distance(go(&r.s, STILL, 2).end.body.feet, v3(0, 0.002, 0)), 0, 1e-4);
        rig_close(&r);
    }
}

TEST(a_fall_off_a_platform_ends_on_it_where_it_is_now)
{
    rig r = rig_open((test_mesh){0}, PLATFORM, v3(0, 5, 0));
    rw_state state = drive(&r, v3(0, 0, 3), 100, (rw_intent){v3(2, 0, 0), false});
    for (int i = 0; i < 400 && !state.returned; i++) {
        state = drive(&r, v3(0, 0, 3), 1, IDLE);
    }
    assert_true(state.returned && state.grounded);
    assert_near(state.body.feet.z, r.at.z, 0.01);
    rig_close(&r);
}

TEST(queries_see_posed_parts_as_they_would_one_mesh)
{
    enum { PARTS = 150 };
    uint64_t seed = 4;
    const rw_box space = {{-9, -9, -9}, {9, 9, 9}};
    test_mesh soup = mesh_soup(&seed, 20);
    test_mesh all = {0};
    rw_world *world = world_of(&all);
    rw_shape *shared = NULL;
    assert_ok(rw_shape_create(mesh_view(&soup), &shared));
    for (int i = 0; i < PARTS; i++) {
        assert_ok(rw_part_add(world, shared, random_pose(&seed, space), 1, &(rw_part_id){0}));
    }
    for (rw_part_id id = 1; id <= PARTS; id++) {
        rw_pose pose = random_pose(&seed, space);
        pose.scale = random_point(&seed, (rw_box){{-0.4, 0.1, 0.1}, {0.4, 0.4, 0.4}});
        rw_part_id again = 0;
        assert_ok(rw_part_remove(world, id));
        assert_ok(rw_part_add(world, shared, rw_pose_at(STILL, 0), id % 2 ? 2 : 4, &again));
        assert_int_equal(again, id);
        assert_ok(rw_part_move(world, id, pose));
        if (id % 2) {
            mesh_add_posed(&all, &soup, &pose);
        }
    }
    rw_world *merged = world_of(&all);
    for (int i = 0; i < 2000; i++) {
        const rw_capsule body = {random_point(&seed, space), 0.2, 1};
        const rw_vec3 move = v3_scale(random_direction(&seed), 9);
        const rw_filter odd = {.ignored_layers = 4};
        rw_hit found;
        rw_hit right;
        assert_ok(i % 2 ? rw_sweep_filtered(world, odd, body, move, &found)
                        : rw_cast_filtered(world, odd, body.feet, move, &found));
        assert_ok(i % 2 ? rw_sweep_capsule(merged, body, move, &right) : rw_cast_ray(merged, body.feet, move, &right));
        assert_near(found.fraction, right.fraction, 1e-4);
        assert_true(!right.blocked || right.started_inside || found.contact.part == right.contact.face / 20 * 2 + 1);
    }
    rw_world_destroy(merged);
    rw_world_destroy(world);
    rw_shape_destroy(shared);
    mesh_free(&soup);
    mesh_free(&all);
}

enum { CROWD = 30 };

static void gather_crowd(rw_world *world, double height, rw_walker *crowd[CROWD])
{
    for (int i = 0; i < CROWD; i++) {
        const int row = i * 7 % CROWD / 6;
        crowd[i] = joined_walker(world, v3(-0.51 * (i * 7 % 6) - 1, height, 0.51 * row - 1.1));
    }
}

// Returns how far they went in all.
static double step_crowd(rw_walker *crowd[CROWD], double speed, rw_vec3 goal)
{
    double distance = 0;
    for (int i = 0; i < CROWD; i++) {
        const rw_vec3 feet = rw_walker_state(crowd[i]).body.feet;
        const rw_vec3 way = feet.x > goal.x - 0.3 ? v3(1, 0, 0) : v3_unit(v3_horizontal(v3_sub(goal, feet)));
        assert_ok(rw_walker_step(crowd[i], (rw_intent){v3_scale(way, speed), false}, TICK));
        const rw_state state = rw_walker_state(crowd[i]);
        assert_true(state.grounded && !state.crushed);
        assert_true(speed == 0 || v3_dot(state.velocity, way) >= 0);
        distance += v3_distance(state.body.feet, feet);
    }
    for (int i = 0; i < CROWD * CROWD; i++) {
        if (i / CROWD < i % CROWD) {
            assert_between(gap_between(rw_walker_state(crowd[i / CROWD]).body, rw_walker_state(crowd[i % CROWD]).body),
                           0, 1e9);
        }
    }
    return distance;
}

static void disperse(rw_walker *crowd[CROWD])
{
    for (int i = 0; i < CROWD; i++) {
        rw_walker_destroy(crowd[i]);
    }
}

TEST(a_crowd_goes_through_a_doorway_and_is_still_at_a_shut_one)
{
    for (int is_open = 0; is_open < 2; is_open++) {
        test_mesh mesh = floor_with_box(v3(0, 0, is_open ? 0.8 : 0), v3(0.2, 3, 20));
        mesh_add_box(&mesh, v3(0, 0, -20), v3(0.2, 3, is_open ? -0.8 : 0));
        stage s = open_walk(mesh, v3(-15, 0, 0));
        rw_walker *crowd[CROWD];
        gather_crowd(s.world, 0, crowd);
        double distance = 0;
        for (int tick = 0; tick < 1200; tick++) {
            distance = step_crowd(crowd, 1.5, v3(0.3, 0, 0));
        }
        assert_near(distance, is_open ? CROWD * 1.5 * TICK : 0, 1e-4);
        disperse(crowd);
        stage_close(&s);
    }
}

TEST(a_crowd_rides_a_platform_and_gives_way_to_a_ram)
{
    for (int round = 0; round < 8; round++) {
        const bool rides = round % 2;
        const int ticks = 5 << (round / 2 * 2);
        rig r = rig_open(mesh_floor(), rides ? (rw_box){{-9, 4, -9}, {9, 5, 9}} : (rw_box){{-4.1, 0, -9}, {-4, 3, 9}},
                         v3(-15, 0, 15));
        rw_walker *crowd[CROWD];
        gather_crowd(r.s.world, rides ? 5 : 0, crowd);
        for (int tick = 1; tick <= ticks; tick++) {
            assert_ok(rw_part_move(r.s.world, 1, rw_pose_at(v3(4.0 * tick / ticks, 0, 0), 0)));
            step_crowd(crowd, 0, STILL);
        }
        for (int i = 0; i < CROWD; i++) {
            const double x = rw_walker_state(crowd[i]).body.feet.x;
            assert_between(x, 0.25, 9);
            assert_true(!rides || fabs(x - (3 - 0.51 * (i * 7 % 6))) < 1e-9);
        }
        disperse(crowd);
        rig_close(&r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_carries_a_body_at_any_speed_and_a_jump_lands_where_it_took_off),
        cmocka_unit_test(a_turntable_turns_the_body_with_no_drift),
        cmocka_unit_test(a_thin_ram_pushes_the_body_at_any_speed_and_in_any_mode),
        cmocka_unit_test(a_crusher_leaves_the_body_where_it_stood_however_thick_it_is),
        cmocka_unit_test(a_crushed_body_can_be_restored_in_a_world_with_no_parts),
        cmocka_unit_test(a_body_pinned_by_a_door_can_leave_sideways_but_not_through_it),
        cmocka_unit_test(ground_that_is_removed_or_switched_off_bears_no_more),
        cmocka_unit_test(a_fall_off_a_platform_ends_on_it_where_it_is_now),
        cmocka_unit_test(queries_see_posed_parts_as_they_would_one_mesh),
        cmocka_unit_test(a_crowd_goes_through_a_doorway_and_is_still_at_a_shut_one),
        cmocka_unit_test(a_crowd_rides_a_platform_and_gives_way_to_a_ram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
