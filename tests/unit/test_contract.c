// Errors, allocation and threads. The linker sends malloc and realloc through this file.
#include "check.h"

#include <pthread.h>

static long allocations_left = -1; // until one fails; negative for never
static _Atomic long allocations;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_malloc(size_t size);
void *__real_realloc(void *memory, size_t size);

static bool may_allocate(void)
{
    allocations++;
    return allocations_left < 0 || allocations_left-- > 0;
}

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size)
{
    return may_allocate() ? __real_realloc(memory, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

TEST(bad_meshes_are_refused)
{
    float vertices[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    rw_world *world = NULL;
    assert_int_equal(rw_world_create((rw_mesh){vertices, 3, (uint32_t[]){0, 1, 3}, 1}, &world), RW_BAD_INDEX);
    const rw_mesh mesh = {vertices, 3, (uint32_t[]){0, 1, 2}, 1};
    vertices[4] = NAN;
    assert_int_equal(rw_world_create(mesh, &world), RW_BAD_NUMBER);
    vertices[4] = 2e5f;
    assert_int_equal(rw_world_create(mesh, &world), RW_TOO_LARGE);
    assert_int_equal(rw_world_create((rw_mesh){vertices, 3, NULL, RW_MAX_TRIANGLES + 1}, &world), RW_TOO_LARGE);
    assert_null(world);
}

TEST(an_empty_world_blocks_nothing)
{
    stage s = stage_open((test_mesh){0}, rw_default_settings(RW_MODE_FLY), v3(0, 0, 0));
    assert_near(step(&s, v3(100, 0, 0), 1).eye.x, 100, 1e-9);
    stage_close(&s);
}

TEST(bad_numbers_are_refused_and_change_nothing)
{
    const rw_settings good = rw_default_settings(RW_MODE_WALK);
    stage s = stage_open(mesh_floor(), good, v3(1, 0, 2));
    const rw_state before = step(&s, v3(1, 0, 0), 0.1);
    static const double bad[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        const rw_vec3 v = {bad[i], 0, 0};
        rw_hit hit;
        rw_section section;
        bool fits = false;
        assert_int_equal(rw_walker_step(s.walker, (rw_intent){v, true}, 0.1), RW_BAD_NUMBER);
        assert_int_equal(rw_walker_step(s.walker, (rw_intent){v3(1, 0, 0), true}, bad[i]), RW_BAD_NUMBER);
        assert_int_equal(rw_walker_place(s.walker, v), RW_BAD_NUMBER);
        assert_int_equal(rw_cast_ray(s.world, v, v3(1, 0, 0), &hit), RW_BAD_NUMBER);
        assert_int_equal(rw_sweep_capsule(s.world, before.body, v, &hit), RW_BAD_NUMBER);
        assert_int_equal(rw_sweep_sphere(s.world, v3(0, 1, 0), bad[i], v3(1, 0, 0), &hit), RW_BAD_NUMBER);
        assert_int_equal(rw_body_fits(s.world, (rw_capsule){v, 1, 2}, &fits), RW_BAD_NUMBER);
        assert_int_equal(rw_section_create(s.world, v, &section), RW_BAD_NUMBER);
        for (size_t field = 0; field < 7; field++) {
            rw_settings b = good;
            double *fields[] = {&b.radius,    &b.height,  &b.eye_depth, &b.step_height,
                                &b.max_slope, &b.gravity, &b.jump_speed};
            *fields[field] = bad[i];
            assert_int_equal(rw_walker_configure(s.walker, b), RW_BAD_NUMBER);
        }
    }
    assert_int_equal(rw_walker_set_height(s.walker, NAN), RW_BAD_NUMBER);
    const rw_state after = step(&s, v3(0, 0, 0), 0.1);
    assert_memory_equal(&after.body, &before.body, sizeof after.body);
    stage_close(&s);
}

static rw_status create_everything(const test_mesh *mesh)
{
    rw_world *world = NULL;
    rw_walker *walker = NULL;
    rw_section section = {0};
    rw_status status = rw_world_create(mesh_view(mesh), &world);
    if (status == RW_OK) {
        status = rw_walker_create(world, rw_default_settings(RW_MODE_FLY), v3(0, 20, 0), &walker);
    }
    if (status == RW_OK) {
        status = rw_section_create(world, v3(0, 1, 0), &section);
    }
    rw_shape *shared = NULL;
    status = status == RW_OK ? rw_shape_create(mesh_view(mesh), &shared) : status;
    for (int i = 0; status == RW_OK && i < 20; i++) {
        status = rw_part_add(world, shared, rw_pose_at(v3(99, 0, 9 * i), 0), 1, &(rw_part_id){0});
    }
    status = status == RW_OK ? rw_walker_join(walker, world, 1, &(rw_part_id){0}) : status;
    rw_section_destroy(&section);
    rw_walker_destroy(walker);
    rw_world_destroy(world);
    rw_shape_destroy(shared);
    return status;
}

static rw_status find_a_route(const test_mesh *floor)
{
    rw_reach_settings settings = rw_default_reach_settings(rw_default_settings(RW_MODE_WALK));
    settings.range = 5;
    rw_world *world = NULL;
    rw_reach *reach = NULL;
    rw_route *route = NULL;
    rw_status status = rw_world_create(mesh_view(floor), &world);
    status = status == RW_OK ? rw_reach_create(world, settings, v3(18, 0, 0), &reach) : status;
    status = status == RW_OK ? rw_route_create(reach, v3(18, 0, 0), v3(16, 0, 2), 0.1, &route) : status;
    rw_route_destroy(route);
    rw_reach_destroy(reach);
    rw_world_destroy(world);
    return status;
}

// Fails each allocation in turn, and returns how many of those failures did no harm.
static long count_survived(rw_status (*work)(const test_mesh *), test_mesh mesh)
{
    allocations = 0;
    assert_ok(work(&mesh));
    const long count = allocations;
    long survived = 0;
    for (long i = 0; i < count; i++) {
        allocations_left = i;
        const rw_status status = work(&mesh);
        assert_true(status == RW_OUT_OF_MEMORY || status == RW_OK);
        survived += status == RW_OK;
    }
    allocations_left = -1;
    mesh_free(&mesh);
    return survived;
}

TEST(each_failed_allocation_is_reported)
{
    // Each tree has two that only give spare memory back.
    uint64_t seed = 1;
    assert_int_equal(count_survived(create_everything, mesh_soup(&seed, 500)), 4);
    assert_in_range(count_survived(find_a_route, mesh_floor()), 0, 2);
}

static void *wander(void *walker)
{
    for (int i = 0; i < 5000; i++) {
        rw_walker_step(walker, (rw_intent){v3(3 * sin(i * 0.004), 0, 3 * cos(i * 0.007)), i % 300 == 0}, 1.0 / 60);
    }
    return NULL;
}

TEST(steps_allocate_nothing_and_threads_share_a_world)
{
    const rw_settings settings = rw_default_settings(RW_MODE_WALK);
    stage s = stage_open(mesh_read(SOURCE_DIR "/data/house.obj"), settings, v3(-3, 0, 2));
    allocations = 0;
    wander(s.walker);
    assert_int_equal(allocations, 0);
    const rw_vec3 alone = rw_walker_state(s.walker).eye;
    pthread_t threads[4];
    rw_walker *walkers[4];
    for (int i = 0; i < 4; i++) {
        assert_ok(rw_walker_create(s.world, settings, v3(-3, 0, 2), &walkers[i]));
        assert_int_equal(pthread_create(&threads[i], NULL, wander, walkers[i]), 0);
    }
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        const rw_vec3 together = rw_walker_state(walkers[i]).eye;
        assert_memory_equal(&together, &alone, sizeof alone);
        rw_walker_destroy(walkers[i]);
    }
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(an_empty_world_blocks_nothing),
        cmocka_unit_test(bad_numbers_are_refused_and_change_nothing),
        cmocka_unit_test(each_failed_allocation_is_reported),
        cmocka_unit_test(steps_allocate_nothing_and_threads_share_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
