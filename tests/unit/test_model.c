// The builder and the model: what is shared stays shared, and every face leads back to its element.
#include "app/load.h"
#include "check.h"
#include "import/import.h"
#include "model/finish.h"
#include "model/globs.h"

enum { COPIES = 40 };

// A square of 1 m that faces +Z, in two triangles.
static uint32_t add_square(model_builder *builder, rw_vec3 corner, uint32_t material_number)
{
    uint32_t square = NONE;
    const uint32_t first = (uint32_t)builder->points.count;
    assert_true(builder_begin_mesh(builder, material_number, &square));
    for (int i = 0; i < 4; i++) {
        const rw_vec3 point = v3_add(corner, v3(i == 1 || i == 2 ? 1 : 0, i >= 2 ? 1 : 0, 0));
        assert_true(builder_add_vertex(builder, &(vertex){.point = point}));
    }
    assert_true(builder_add_triangle(builder, (triangle){{first, first + 1, first + 2}}));
    assert_true(builder_add_triangle(builder, (triangle){{first, first + 2, first + 3}}));
    return square;
}

// A row of elements, number i at x = 2i, that share three squares at random. Every fifth is mirrored, and every
// third is called "door".
static void build_row(uint64_t *seed, rw_vec3 mesh_corner, model *source, geometry *shapes)
{
    report out = {.path = "row"};
    model_builder builder = {.out = &out};
    uint32_t squares[3];
    for (uint32_t i = 0; i < 3; i++) {
        assert_true(builder_add_material(&builder, bytes_of("paint"), default_material()));
        squares[i] = add_square(&builder, mesh_corner, i);
    }
    for (int i = 0; i < COPIES; i++) {
        uint32_t added = NONE;
        assert_true(builder_add_element(&builder, bytes_of(i % 3 == 0 ? "door" : "wall"), NONE, &added));
        transform to_file = IDENTITY;
        to_file.x.x = i % 5 == 0 ? -1 : 1;
        to_file.origin = v3_sub(v3(2 * i + (i % 5 == 0 ? 1 : 0), 0, 0), transform_direction(&to_file, mesh_corner));
        assert_true(builder_add_instance(&builder, squares[(int)random_between(seed, 0, 3)], added, to_file));
    }
    assert_true(builder_end_reading(&builder));
    assert_true(builder_set_role(&builder, "DOOR", ROLE_PASSABLE, &(bool){0}));
    assert_true(builder_finish(&builder, (reading){1, IDENTITY.y}, source, shapes));
    builder_free(&builder);
}

TEST(a_shared_mesh_is_held_once_and_keeps_its_front_and_its_millimetres)
{
    uint64_t seed = 1;
    model source;
    geometry shapes;
    build_row(&seed, v3(5400000.123, 300.456, -712345.789), &source, &shapes);
    assert_int_equal(shapes.triangle_count, 6);
    assert_int_equal(source.instances.count, COPIES);
    assert_true(geometry_merge(&shapes, &source, NULL));
    assert_int_equal(shapes.triangle_count, 2 * COPIES);
    for (int copy = 0; copy < COPIES; copy++) {
        rw_vec3 corners[3];
        instance_corners(&source, &shapes, (size_t)copy, 0, corners);
        assert_near(area_normal(corners).z, 1, 1e-4);
        assert_near(box_round(corners).min.x, 2 * copy, 1e-4);
    }
    geometry_free(&shapes);
    model_free(&source);
}

static uint32_t pick(const collider colliders[COLLIDER_COUNT], rw_vec3 origin, rw_vec3 move)
{
    uint32_t picked = NONE;
    for (int kind = 0; kind < COLLIDER_COUNT; kind++) {
        rw_hit hit;
        assert_ok(rw_cast_ray(colliders[kind].world, origin, move, &hit));
        picked = hit.blocked ? collider_element(&colliders[kind], hit.contact) : picked;
    }
    return picked;
}

TEST(every_face_that_is_hit_leads_back_to_its_element)
{
    for (uint64_t round = 1; round <= 20; round++) {
        uint64_t seed = round;
        model source;
        geometry shapes;
        build_row(&seed, v3(0, 0, 0), &source, &shapes);
        assert_true(geometry_merge(&shapes, &source, NULL));
        collider colliders[COLLIDER_COUNT];
        for (int kind = 0; kind < COLLIDER_COUNT; kind++) {
            const role_set roles = kind == COLLIDER_BLOCKING ? BLOCKING_ROLES : PASSABLE_ROLES;
            assert_ok(collider_create(&source, &shapes, &(figure){0}, roles, &colliders[kind]));
        }
        for (int i = 0; i < COPIES; i++) {
            const rw_vec3 eye = v3(2 * i + random_between(&seed, 0, 1), random_between(&seed, 0, 1), 1);
            assert_int_equal(pick(colliders, eye, v3(0, 0, -2)), i);
            assert_int_equal(pick(colliders, eye, v3(0, 0, 2)), NONE);
            rw_hit hit;
            assert_ok(rw_cast_ray(colliders[COLLIDER_BLOCKING].world, eye, v3(0, 0, -2), &hit));
            assert_int_equal(hit.blocked, i % 3 != 0);
        }
        collider_destroy(&colliders[COLLIDER_BLOCKING]);
        collider_destroy(&colliders[COLLIDER_PASSABLE]);
        geometry_free(&shapes);
        model_free(&source);
    }
}

TEST(a_cancelled_reader_stops_before_the_end)
{
    enum { LINES = 3 * PROGRESS_INTERVAL };
    static const char LINE[] = "v 0 0 0\nf 1 1 1\n";
    char *content = calloc(LINES, sizeof LINE);
    for (size_t i = 0; i < LINES; i++) {
        memcpy(content + i * (sizeof LINE - 1), LINE, sizeof LINE);
    }
    report out = {.path = "a.obj", .is_cancelled = true};
    model_builder builder = {.out = &out};
    assert_false(import_content(bytes_of(content), out.path, &builder));
    assert_string_equal(out.error, "a.obj: stopped");
    assert_int_equal(builder.triangles.count, 0);
    builder_free(&builder);
    free(content);
}

// The sanitizers judge the loads that are cut short.
TEST(a_load_can_be_dropped_at_any_moment_and_the_next_still_works)
{
    options chosen;
    assert_true(options_parse(2, (char *[]){"", SOURCE_DIR "/data/house.obj", NULL}, &chosen));
    for (int i = 0; i < 30; i++) {
        load *started = load_start(&chosen, &chosen.model, FOR_DRAWING);
        load_wait(started, i * i * 3e-5);
        load_destroy(started);
    }
    scene *house = load_now(&chosen, &chosen.model, FOR_DRAWING);
    assert_int_equal(model_triangles(&house->source, SEEN_ROLES), 5704);
    scene_destroy(house);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_mesh_is_held_once_and_keeps_its_front_and_its_millimetres),
        cmocka_unit_test(every_face_that_is_hit_leads_back_to_its_element),
        cmocka_unit_test(a_cancelled_reader_stops_before_the_end),
        cmocka_unit_test(a_load_can_be_dropped_at_any_moment_and_the_next_still_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
