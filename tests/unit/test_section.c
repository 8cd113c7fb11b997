// Cutting a world into outlines, and telling solids from rooms.
#include "check.h"

static rw_section section_of(test_mesh mesh, rw_vec3 viewpoint)
{
    rw_world *world = world_of(&mesh);
    rw_section section;
    assert_ok(rw_section_create(world, viewpoint, &section));
    rw_world_destroy(world);
    mesh_free(&mesh);
    return section;
}

static bool is_solid_at(rw_section section, double x, double z)
{
    return rw_section_solid_at(section, (rw_vec2){x, z}) != RW_NO_OUTLINE;
}

TEST(a_room_of_sheets_is_free_and_its_pillars_are_solid)
{
    test_mesh mesh = mesh_read(SOURCE_DIR "/data/room.obj");
    mesh_add_box(&mesh, v3(1, 0, 1), v3(4, 4, 4));
    mesh_add_box(&mesh, v3(-2, 0, -2), v3(-1, 4, -1));
    mesh_add_box(&mesh, v3(-1, 4, -1), v3(-2, 0, -2)); // the same again, wound the other way
    rw_section section = section_of(mesh, v3(0, 1, 0));
    assert_int_equal(section.count, 3);
    assert_false(is_solid_at(section, -3, 3));
    assert_true(is_solid_at(section, 2.5, 2.5));
    assert_true(is_solid_at(section, -1.5, -1.5));
    rw_section_destroy(&section);
}

TEST(a_thick_wall_is_solid_and_the_room_inside_it_is_not)
{
    test_mesh mesh = {0};
    mesh_add_box(&mesh, v3(-6.5, 0, -6.5), v3(6.5, 3, 6.5));
    mesh_add_box(&mesh, v3(-5, 0, -5), v3(5, 3, 5));
    rw_section section = section_of(mesh, v3(20, 1, 0));
    assert_true(is_solid_at(section, 5.7, 0));
    assert_false(is_solid_at(section, 0, 0));
    assert_false(is_solid_at(section, 7, 0));
    rw_section_destroy(&section);
}

TEST(a_small_loop_is_a_room_to_someone_standing_in_it)
{
    for (int inside = 0; inside < 2; inside++) {
        test_mesh mesh = {0};
        mesh_add_box(&mesh, v3(-1, 0, -1), v3(1, 3, 1));
        rw_section section = section_of(mesh, v3(inside ? 0 : 5, 1, 0));
        assert_int_equal(is_solid_at(section, 0.5, 0.5), !inside);
        rw_section_destroy(&section);
    }
}

TEST(panels_join_into_one_open_line_across_small_cracks)
{
    test_mesh mesh = {0};
    for (int i = 0; i < 9; i++) {
        mesh_add_quad(&mesh, v3(i * 4 % 9, 0, 0), v3(0.9999, 0, 0), v3(0, 3, 0));
    }
    rw_section section = section_of(mesh, v3(0, 1, 5));
    assert_int_equal(section.count, 1);
    assert_false(section.outlines[0].closed);
    assert_int_equal(section.outlines[0].shape.count, 2);
    assert_near(fabs(section.outlines[0].shape.points[0].x - section.outlines[0].shape.points[1].x), 9, 0.001);
    rw_section_destroy(&section);
}

TEST(a_solid_keeps_its_loop_where_loose_sheets_meet_its_corners)
{
    test_mesh mesh = {0};
    mesh_add_quad(&mesh, v3(-3, 0, 0), v3(3, 0, 0), v3(0, 3, 0));
    mesh_add_box(&mesh, v3(0, 0, 0), v3(1, 3, 8));
    mesh_add_quad(&mesh, v3(0, 0, 0), v3(0, 0, -3), v3(0, 3, 0));
    rw_section section = section_of(mesh, v3(5, 1, 5));
    assert_true(is_solid_at(section, 0.5, 4));
    rw_section_destroy(&section);
}

TEST(each_storey_of_the_house_has_its_own_solids)
{
    for (int storey = 0; storey < 2; storey++) {
        rw_section section = section_of(mesh_read(SOURCE_DIR "/data/house.obj"), v3(-3, 1.2 + 3 * storey, 2));
        assert_int_equal(is_solid_at(section, -1.5, -0.5), storey == 0);
        assert_int_equal(is_solid_at(section, 0.07, -0.5), storey == 1);
        assert_true(is_solid_at(section, -5.9, 0));
        assert_false(is_solid_at(section, 4, -2));
        rw_section_destroy(&section);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_of_sheets_is_free_and_its_pillars_are_solid),
        cmocka_unit_test(a_thick_wall_is_solid_and_the_room_inside_it_is_not),
        cmocka_unit_test(a_small_loop_is_a_room_to_someone_standing_in_it),
        cmocka_unit_test(panels_join_into_one_open_line_across_small_cracks),
        cmocka_unit_test(a_solid_keeps_its_loop_where_loose_sheets_meet_its_corners),
        cmocka_unit_test(each_storey_of_the_house_has_its_own_solids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
