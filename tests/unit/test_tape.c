// The tape against known sizes, at seeded angles and places.
#include "analysis/tape.h"
#include "base/viewpoint.h"
#include "check.h"

static const double MILLIMETRE = 5e-4;

typedef struct {
    transform place;
    LIST(position) corners;
    LIST(uint32_t) numbers;
    rw_world *world;
} rig;

static rig begin_rig(uint64_t *seed)
{
    rig made = {.place = transform_about(v3(0, 0, 0), IDENTITY.y, random_between(seed, 0, 2 * PI))};
    made.place.origin = v3(random_between(seed, -50, 50), random_between(seed, -5, 5), random_between(seed, -50, 50));
    return made;
}

// Its top rises by `slope` for each metre along Z.
static void add_block(rig *self, rw_vec3 low, rw_vec3 high, double slope)
{
    static const int FACES[] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    for (size_t i = 0; i < COUNT_OF(FACES); i++) {
        rw_vec3 corner = {FACES[i] & 4 ? high.x : low.x, FACES[i] & 2 ? high.y : low.y, FACES[i] & 1 ? high.z : low.z};
        corner.y += slope * corner.z;
        assert_true(list_add(&self->numbers, (uint32_t)self->corners.count));
        assert_true(list_add(&self->corners, position_of(transform_point(&self->place, corner))));
    }
}

static tape_reading read_at(rig *self, rw_vec3 feet)
{
    const rw_mesh faces = {(const float *)self->corners.at, self->corners.count, self->numbers.at,
                           self->numbers.count / 3};
    assert_ok(self->world ? RW_OK : rw_world_create(faces, &self->world));
    return read_tape(self->world, rw_default_settings(RW_MODE_WALK), transform_point(&self->place, feet));
}

static void end_rig(rig *self)
{
    rw_world_destroy(self->world);
    free(self->corners.at);
    free(self->numbers.at);
}

static void add_doorway(rig *self, double width, double height)
{
    add_block(self, v3(-9, -0.2, -9), v3(9, 0, 9), 0);
    add_block(self, v3(-9, 0, 0), v3(0, 3, 0.12), 0);
    add_block(self, v3(width, 0, 0), v3(9, 3, 0.12), 0);
    add_block(self, v3(0, height, 0), v3(width, 3, 0.12), 0);
}

TEST(a_doorway_has_its_width_and_height_from_anywhere_in_it)
{
    for (uint64_t round = 1; round <= 200; round++) {
        uint64_t seed = round;
        rig site = begin_rig(&seed);
        const double width = random_between(&seed, 0.6, 1.8);
        const double height = random_between(&seed, 1.9, 2.6);
        add_doorway(&site, width, height);
        const tape_reading read =
            read_at(&site, v3(random_between(&seed, 0.26, width - 0.26), 0, random_between(&seed, -0.08, 0.2)));
        assert_near(read.width.width, width, MILLIMETRE);
        assert_near(read.headroom, height, MILLIMETRE);
        assert_near(read.slope + read.rise, 0, 0.01);
        end_rig(&site);
    }
}

TEST(a_ramp_between_walls_has_its_slope_and_width_under_open_sky)
{
    for (uint64_t round = 1; round <= 100; round++) {
        uint64_t seed = round;
        rig site = begin_rig(&seed);
        const double width = random_between(&seed, 0.9, 6);
        const double slope = random_between(&seed, 0.02, 0.4);
        add_block(&site, v3(0, -0.2, -9), v3(width, 0, 9), slope);
        add_block(&site, v3(-0.1, -5, -9), v3(0, 9, 9), 0);
        add_block(&site, v3(width, -5, -9), v3(width + 0.1, 9, 9), 0);
        const tape_reading read = read_at(&site, v3(random_between(&seed, 0.26, width - 0.26), 0, 0));
        assert_near(read.width.width, width, MILLIMETRE);
        assert_near(tan(read.slope * RADIANS_PER_DEGREE), slope, 1e-4);
        assert_near(read.headroom + read.rise, 0, 0);
        end_rig(&site);
    }
}

TEST(a_stair_has_its_rise_and_going_with_risers_or_without)
{
    for (uint64_t round = 1; round <= 200; round++) {
        uint64_t seed = round;
        rig site = begin_rig(&seed);
        const double rise = random_between(&seed, 0.12, 0.22);
        const double going = random_between(&seed, 0.21, 0.4);
        for (int step = 0; step < 12; step++) {
            const double top = step * rise;
            add_block(&site, v3(0, round % 2 ? -1 : top - 0.04, step * going), v3(1.1, top, (step + 1) * going + 0.03),
                      0);
        }
        const tape_reading read =
            read_at(&site, v3(random_between(&seed, 0.3, 0.8), 5 * rise, random_between(&seed, 5.05, 5.95) * going));
        assert_near(read.rise, rise, MILLIMETRE);
        assert_near(read.going, going, MILLIMETRE);
        end_rig(&site);
    }
}

TEST(a_click_near_a_corner_or_an_edge_takes_that_even_if_it_misses_the_wall)
{
    for (uint64_t round = 1; round <= 100; round++) {
        uint64_t seed = round;
        rig site = begin_rig(&seed);
        add_doorway(&site, 0.9, 2.1);
        add_block(&site, v3(-9, 0, -5), v3(9, 6, -4), 0);
        read_at(&site, v3(0, 0, 2));
        const collider colliders[COLLIDER_COUNT] = {{.world = site.world}, {.world = site.world}};
        const rw_vec3 eye = transform_point(&site.place, v3(-0.3, 1.6, 2));
        for (snap_kind kind = SNAP_FACE; kind <= SNAP_CORNER; kind++) {
            const rw_vec3 meant = {kind == SNAP_FACE ? -0.5 : 0, kind == SNAP_CORNER ? 2.1 : 1, 0.12};
            const rw_vec3 aim =
                v3_add(meant, v3(random_between(&seed, -0.02, 0.02), random_between(&seed, -0.02, 0.02), 0));
            const rw_vec3 direction = v3_unit(v3_sub(transform_point(&site.place, aim), eye));
            rw_hit hit;
            assert_ok(rw_cast_ray(site.world, eye, v3_scale(direction, 50), &hit));
            const snap taken = snap_to_creases(colliders, eye, direction, hit.contact.point, 0.02);
            const transform back = transform_undone(&site.place);
            const rw_vec3 own = transform_point(&back, taken.point);
            assert_int_equal(taken.kind, kind);
            assert_near(own.x, kind == SNAP_FACE ? aim.x : meant.x, MILLIMETRE);
            assert_near(own.y, meant.y, kind == SNAP_CORNER ? MILLIMETRE : 0.07);
        }
        end_rig(&site);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_doorway_has_its_width_and_height_from_anywhere_in_it),
        cmocka_unit_test(a_ramp_between_walls_has_its_slope_and_width_under_open_sky),
        cmocka_unit_test(a_stair_has_its_rise_and_going_with_risers_or_without),
        cmocka_unit_test(a_click_near_a_corner_or_an_edge_takes_that_even_if_it_misses_the_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
