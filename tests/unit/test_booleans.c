// Seeded random openings and clips. The right answers come from counting cells, and from sums that must hold.
#include "check.h"
#include "import/solid/boolean.h"
#include "import/solid/sweep.h"
#include "surface.h"

enum { CELLS = 6, MAX_BOXES = 7, ROUNDS = 300 };

static surface_facts facts_of(const solid *shape)
{
    assert_false(shape->is_spoilt);
    triangle *triangles = calloc(shape->facets.count + 1, sizeof *triangles);
    for (size_t i = 0; i < shape->facets.count; i++) {
        memcpy(triangles[i].corner, shape->facets.at[i].corner, sizeof triangles[i].corner);
    }
    const surface_facts facts = measure_surface(shape->points.at, triangles, shape->facets.count);
    free(triangles);
    return facts;
}

static transform random_frame(uint64_t *seed, double reach)
{
    const rw_vec3 origin = v3_scale(random_direction(seed), reach);
    const rw_vec3 z = random_direction(seed);
    return transform_frame(origin, z, random_direction(seed));
}

static solid box_in(const transform *frame, rw_box box)
{
    transform at = *frame;
    at.origin = transform_point(frame, box.min);
    solid made = {0};
    solid_add_box(&made, &at, v3_sub(box.max, box.min));
    return made;
}

// Frees the operands.
static surface_facts combine(boolean_operation operation, solid *operands, size_t count)
{
    solid made = {0};
    solid_combine(&made, operation, operands, count, 1);
    const surface_facts facts = facts_of(&made);
    solid_free(&made);
    for (size_t i = 0; i < count; i++) {
        solid_free(&operands[i]);
    }
    return facts;
}

static rw_box random_cells(uint64_t *seed)
{
    const rw_vec3 low = random_point(seed, (rw_box){{0, 0, 0}, {CELLS, CELLS, CELLS}});
    const rw_vec3 high = random_point(seed, (rw_box){low, {CELLS, CELLS, CELLS}});
    return (rw_box){{floor(low.x), floor(low.y), floor(low.z)}, {ceil(high.x), ceil(high.y), ceil(high.z)}};
}

static bool is_in_result(boolean_operation operation, const rw_box *boxes, size_t count, rw_vec3 point)
{
    size_t holders = 0;
    for (size_t i = 0; i < count; i++) {
        holders += boxes_touch(boxes[i], (rw_box){point, point});
    }
    return operation == BOOLEAN_UNION ? holders > 0 : holders == 1 && boxes_touch(boxes[0], (rw_box){point, point});
}

static surface_facts count_cells(boolean_operation operation, const rw_box *boxes, size_t count)
{
    static const rw_vec3 SIDES[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    surface_facts facts = {0};
    for (int i = 0; i < CELLS * CELLS * CELLS; i++) {
        const int row = i / CELLS;
        const int layer = row / CELLS;
        const rw_vec3 centre = {i % CELLS + 0.5, row % CELLS + 0.5, layer + 0.5};
        if (is_in_result(operation, boxes, count, centre)) {
            facts.volume++;
            for (size_t k = 0; k < COUNT_OF(SIDES); k++) {
                facts.area += !is_in_result(operation, boxes, count, v3_add(centre, SIDES[k]));
            }
        }
    }
    return facts;
}

TEST(boxes_whose_faces_coincide)
{
    uint64_t seed = 11;
    for (size_t round = 0; round < ROUNDS; round++) {
        const boolean_operation operation = round % 3 == 0 ? BOOLEAN_UNION : BOOLEAN_DIFFERENCE;
        const transform frame = round % 2 == 0 ? IDENTITY : random_frame(&seed, 1000);
        const size_t count = 2 + round % (MAX_BOXES - 1);
        rw_box boxes[MAX_BOXES] = {{{1, 0, 0}, {4, CELLS, CELLS}}};
        solid operands[MAX_BOXES] = {box_in(&frame, boxes[0])};
        for (size_t i = 1; i < count; i++) {
            boxes[i] = random_cells(&seed);
            operands[i] = box_in(&frame, boxes[i]);
        }
        const surface_facts found = combine(operation, operands, count);
        const surface_facts right = count_cells(operation, boxes, count);
        assert_near(found.volume, right.volume, 1e-6);
        assert_near(found.area, right.area, 1e-6);
        assert_near(found.open_length, 0, 0);
    }
}

// A star with a round hole, so neither convex nor simple.
static solid random_prism(uint64_t seed)
{
    const fineness fine = {.metre = 1};
    path outline = {0};
    for (int i = 0; i < 9; i++) {
        const double radius = random_between(&seed, 0.7, 2);
        path_add(&outline, v3(radius * cos(i * 0.698), radius * sin(i * 0.698), 0), false);
    }
    profile shape = {0};
    profile_add(&shape, &outline, LOOP_OUTLINE, fine);
    profile_add_circle(&shape, 0.3, LOOP_HOLE, fine);
    const transform from = random_frame(&seed, 0.5);
    transform to = from;
    to.origin = v3_along(from.origin, from.z, random_between(&seed, 0.2, 2));
    solid made = {0};
    solid_loft(&made, &shape, from, &shape, to);
    profile_free(&shape);
    return made;
}

TEST(what_is_cut_away_and_what_is_left_make_the_whole)
{
    for (uint64_t seed = 1; seed <= ROUNDS / 3; seed++) {
        solid whole = random_prism(seed);
        const transform clip = random_frame(&(uint64_t){seed * 77}, 0.4);
        double volume = 0;
        for (int i = 0; i < 2; i++) {
            solid operands[] = {random_prism(seed), seed % 2 == 0 ? random_prism(seed + ROUNDS)
                                                                  : box_in(&clip, (rw_box){{-9, -9, 0}, {9, 9, 9}})};
            const surface_facts part = combine(i == 0 ? BOOLEAN_DIFFERENCE : BOOLEAN_INTERSECTION, operands, 2);
            // Where three cuts pass within the tolerance of one point, a pinhole of that size can be left.
            assert_between(part.open_length, 0, 50 * SAME_POINT);
            volume += part.volume;
        }
        assert_near(volume, facts_of(&whole).volume, 1e-4);
        solid_free(&whole);
    }
}

static surface_facts cut_wall(const transform *frame, rw_box opening)
{
    solid operands[] = {box_in(frame, (rw_box){{0, 0, 0}, {4, 0.25, 3}}), box_in(frame, opening)};
    return combine(BOOLEAN_DIFFERENCE, operands, 2);
}

TEST(a_doorway_that_falls_just_short_has_no_film_and_a_thin_jamb_stays)
{
    const double with_doorway = 2 * (12 + 1 + 0.75) - 2 * 2 + 2 * 0.5;
    uint64_t seed = 5;
    for (int round = 0; round < ROUNDS; round++) {
        const transform frame = random_frame(&seed, 100);
        const double front = random_scale(&seed, 1e-9, 9e-4);
        const double back = random_scale(&seed, 1e-9, 9e-4) * (round % 2 == 0 ? 1 : -1);
        const surface_facts found = cut_wall(&frame, (rw_box){{1, front, 0}, {2, 0.25 - back, 2}});
        assert_near(found.area, with_doorway, 1e-3);
        assert_near(found.open_length, 0, 0);
    }
    assert_near(cut_wall(&IDENTITY, (rw_box){{0.0006, 0, 0}, {1.0006, 0.25, 2}}).area, with_doorway, 1e-9);
}

TEST(a_doorway_of_two_touching_lumps_has_no_film_between_them)
{
    solid operands[] = {box_in(&IDENTITY, (rw_box){{0, 0, 0}, {4, 0.25, 3}}),
                        box_in(&IDENTITY, (rw_box){{1, -1, 0}, {2, 1, 2}})};
    solid second = box_in(&IDENTITY, (rw_box){{2, -1, 0}, {3, 1, 2}});
    solid_append(&operands[1], &second, &IDENTITY);
    solid_free(&second);
    assert_near(combine(BOOLEAN_DIFFERENCE, operands, 2).area, 2 * (12 + 1 + 0.75) - 2 * 4 + 2 * 0.5, 1e-9);
}

TEST(a_sheet_is_opened_from_either_side)
{
    for (int y = -1; y <= 0; y++) {
        solid operands[] = {{.paint = 0}, box_in(&IDENTITY, (rw_box){{1, y, 0}, {2, y + 1, 2}})};
        solid_add_point(&operands[0], v3(0, 0, 0));
        solid_add_point(&operands[0], v3(6, 0, 0));
        solid_add_point(&operands[0], v3(0, 0, 6));
        solid_add_facet(&operands[0], 0, 1, 2, false);
        assert_near(combine(BOOLEAN_DIFFERENCE, operands, 2).area, 18 - 2, 1e-9);
    }
}

// From the radius outward, between two distances along its middle.
static solid curved_wall(double radius, double thickness, double from, double to, double height)
{
    const fineness fine = {.metre = 1};
    const double middle = radius + thickness / 2;
    const double outer = radius + thickness;
    path outline = {0};
    path_add_arc(&outline, &(transform){.x = {radius, 0, 0}, .y = {0, radius, 0}}, from / middle, to / middle, fine);
    path_add_arc(&outline, &(transform){.x = {outer, 0, 0}, .y = {0, outer, 0}}, to / middle, from / middle, fine);
    profile shape = {0};
    profile_add(&shape, &outline, LOOP_OUTLINE, fine);
    solid made = {0};
    solid_loft(&made, &shape, IDENTITY, &shape, transform_frame(v3(0, 0, height), IDENTITY.z, IDENTITY.x));
    profile_free(&shape);
    return made;
}

TEST(a_doorway_that_follows_a_curved_wall_has_no_film)
{
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        const double radius = random_scale(&seed, 1, 300);
        const double start = random_between(&seed, 0.5, 2.5);
        solid operands[] = {curved_wall(radius, 0.25, 0, 4, 3), curved_wall(radius, 0.25, start, start + 1, 2)};
        assert_near(combine(BOOLEAN_DIFFERENCE, operands, 2).area, 24.5, 0.1);
    }
}

TEST(a_window_in_a_wall_that_rounding_has_warped_has_no_film)
{
    uint64_t seed = 7;
    for (int round = 0; round < ROUNDS; round++) {
        const transform frame = random_frame(&seed, 100);
        solid operands[] = {box_in(&frame, (rw_box){{0, 0, 0}, {4, 0.25, 3}}),
                            box_in(&frame, (rw_box){{1, 0, 0.5}, {2, 0.25, 2.5}})};
        for (size_t i = 0; i < 2 * operands[0].points.count; i++) {
            rw_vec3 *point = &operands[i % 2].points.at[i / 2];
            *point = v3_along(*point, random_direction(&seed), 5e-5);
        }
        assert_near(combine(BOOLEAN_DIFFERENCE, operands, 2).area, 25, 0.01);
    }
}

TEST(a_gable_is_clipped_to_an_arch_by_many_planes)
{
    enum { PLANES = 160 };
    solid operands[PLANES + 1] = {box_in(&IDENTITY, (rw_box){{-6, 0, 0}, {6, 0.25, 6}})};
    for (int i = 0; i < PLANES; i++) {
        const double angle = PI * (i + 0.5) / PLANES;
        const transform frame = transform_frame(v3(0, 0, 0), v3(cos(angle), 0, sin(angle)), IDENTITY.y);
        operands[i + 1] = box_in(&frame, (rw_box){{-30, -30, 5}, {30, 30, 60}});
    }
    const surface_facts found = combine(BOOLEAN_DIFFERENCE, operands, PLANES + 1);
    assert_near(found.volume, 0.25 * 25 * PLANES * tan(PI / 2 / PLANES), 1e-4);
    assert_near(found.open_length, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_whose_faces_coincide),
        cmocka_unit_test(what_is_cut_away_and_what_is_left_make_the_whole),
        cmocka_unit_test(a_doorway_that_falls_just_short_has_no_film_and_a_thin_jamb_stays),
        cmocka_unit_test(a_doorway_that_follows_a_curved_wall_has_no_film),
        cmocka_unit_test(a_window_in_a_wall_that_rounding_has_warped_has_no_film),
        cmocka_unit_test(a_doorway_of_two_touching_lumps_has_no_film_between_them),
        cmocka_unit_test(a_sheet_is_opened_from_either_side),
        cmocka_unit_test(a_gable_is_clipped_to_an_arch_by_many_planes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
