// The circle and polygon tests: the source's results, its three faults, and random polygons.
#include "check.h"

static const rw_polygon TRAPEZOID = {(rw_vec2[]){{-100, -100}, {100, -100}, {50, 100}, {-50, 100}}, 4};

TEST(the_trapezoid_matches_the_source)
{
    FILE *table = open_table(SOURCE_DIR "/tests/data/reference/trapezoid_circle.tsv");
    rw_circle circle = {.radius = 30};
    int touches = 0;
    int inside = 0;
    int rows = 0;
    for (; fscanf(table, "%lf %lf %d %d", &circle.centre.x, &circle.centre.y, &touches, &inside) == 4; rows++) {
        assert_int_equal(rw_polygon_edge_hits_circle(TRAPEZOID, circle), touches);
        assert_int_equal(rw_point_in_polygon(circle.centre, TRAPEZOID), inside);
        assert_int_equal(rw_polygon_hits_circle(TRAPEZOID, circle), touches || inside);
    }
    assert_int_equal(rows, 400);
    fclose(table);
}

TEST(a_point_level_with_a_vertex_is_judged_rightly)
{
    const rw_polygon diamond = {(rw_vec2[]){{0, -1}, {1, 0}, {0, 1}, {-1, 0}}, 4};
    assert_true(rw_point_in_polygon((rw_vec2){0, 0}, diamond));
    assert_false(rw_point_in_polygon((rw_vec2){-2, 0}, diamond));
    assert_false(rw_point_in_polygon((rw_vec2){-2, 1}, diamond));
}

TEST(there_is_no_hidden_tolerance)
{
    assert_false(rw_point_on_segment((rw_vec2){0.5, 1e-9}, (rw_vec2){0, 0}, (rw_vec2){1, 0}));
    assert_true(rw_point_on_segment((rw_vec2){0.5, 0.25}, (rw_vec2){0, 0}, (rw_vec2){1, 0.5}));
    assert_false(rw_segment_hits_circle((rw_vec2){0, 0}, (rw_vec2){1, 0}, (rw_circle){{1.04, 0}, 0.03}, NULL));
    assert_true(rw_segment_hits_circle((rw_vec2){0, 0}, (rw_vec2){8, 6}, (rw_circle){{1, 7}, 5}, NULL));
}

TEST(edges_of_no_length_and_tiny_polygons_are_points_and_segments)
{
    const rw_vec2 points[] = {{2, 2}, {2, 2}, {4, 2}};
    rw_vec2 closest = {0};
    assert_true(rw_segment_hits_circle(points[0], points[1], (rw_circle){{2, 3}, 1}, &closest));
    assert_near(closest.x + closest.y, 4, 0);
    assert_false(rw_polygon_hits_circle((rw_polygon){points, 0}, (rw_circle){{2, 2}, 9}));
    assert_true(rw_polygon_hits_circle((rw_polygon){points, 1}, (rw_circle){{2, 3}, 1}));
    assert_false(rw_polygon_hits_circle((rw_polygon){points, 2}, (rw_circle){{3, 3}, 1}));
    assert_true(rw_polygon_hits_circle((rw_polygon){points + 1, 2}, (rw_circle){{3, 3}, 1}));
    assert_false(rw_polygon_hits_circle(TRAPEZOID, (rw_circle){{NAN, 0}, 1}));
}

// By sampling the edges, and by the angle that they sweep out.
static double brute_force(rw_polygon polygon, rw_vec2 point, bool *inside)
{
    double nearest = HUGE_VAL;
    double swept = 0;
    for (size_t i = 0; i < polygon.count; i++) {
        const rw_vec2 a = {polygon.points[i].x - point.x, polygon.points[i].y - point.y};
        const rw_vec2 next = polygon.points[(i + 1) % polygon.count];
        const rw_vec2 b = {next.x - point.x, next.y - point.y};
        swept += atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
        for (int part = 0; part <= 500; part++) {
            nearest = lesser(nearest, hypot(a.x + (b.x - a.x) * part / 500, a.y + (b.y - a.y) * part / 500));
        }
    }
    *inside = lround(swept / (360 * RADIANS_PER_DEGREE)) % 2 != 0;
    return nearest;
}

TEST(random_polygons_match_brute_force_at_any_scale)
{
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        // On a coarse grid, so that points repeat and lie level with each other.
        const double unit = ldexp(1, (int)random_between(&seed, -20, 20));
        rw_vec2 points[10];
        for (int j = 0; j < 10; j++) {
            points[j].x = unit * floor(random_between(&seed, 0, 6));
            points[j].y = unit * floor(random_between(&seed, 0, 6));
        }
        const rw_polygon polygon = {points, (size_t)(1 + i % 9)};
        const rw_circle circle = {points[9], unit * random_between(&seed, 0.05, 1)};
        bool inside = false;
        const double distance = brute_force(polygon, circle.centre, &inside);
        if (fabs(distance - circle.radius) > 0.01 * unit) {
            assert_int_equal(rw_polygon_edge_hits_circle(polygon, circle), distance < circle.radius);
            assert_int_equal(rw_polygon_hits_circle(polygon, circle), distance < circle.radius || inside);
        }
        assert_int_equal(rw_point_in_polygon(circle.centre, polygon), inside || distance < 0.01 * unit);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trapezoid_matches_the_source),
        cmocka_unit_test(a_point_level_with_a_vertex_is_judged_rightly),
        cmocka_unit_test(there_is_no_hidden_tolerance),
        cmocka_unit_test(edges_of_no_length_and_tiny_polygons_are_points_and_segments),
        cmocka_unit_test(random_polygons_match_brute_force_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
