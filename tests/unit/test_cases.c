// The table of walking cases, as given and then turned, mirrored and at other tick rates.
#include "check.h"

#include <string.h>

typedef struct {
    char name[64], scene[64], mode[16], extra[64];
    rw_vec3 start;
    double yaw, speed, seconds;
    rw_box end;
} walk_case;

// Mirrors x, then turns about the upright line through the start.
typedef struct {
    double degrees, mirror;
    int rate;
} variation;

static rw_vec3 turned(rw_vec3 v, double degrees)
{
    const double angle = degrees * RADIANS_PER_DEGREE;
    return v3(v.x * cos(angle) - v.z * sin(angle), v.y, v.x * sin(angle) + v.z * cos(angle));
}

static rw_vec3 varied(rw_vec3 v, variation how)
{
    return turned(v3(v.x * how.mirror, v.y, v.z), how.degrees);
}

static rw_vec3 unvaried(rw_vec3 v, variation how)
{
    const rw_vec3 back = turned(v, -how.degrees);
    return v3(back.x * how.mirror, back.y, back.z);
}

static bool read_case(FILE *table, walk_case *c)
{
    char line[512];
    int used = 0;
    if (!fgets(line, sizeof line, table)) {
        return false;
    }
    assert_int_equal(sscanf(line, "%63s %63s %15s %lf %lf %lf %lf %lf %lf %lf %lf %lf %lf %lf %lf%n", c->name, c->scene,
                            c->mode, &c->start.x, &c->start.y, &c->start.z, &c->yaw, &c->speed, &c->seconds,
                            &c->end.min.x, &c->end.max.x, &c->end.min.y, &c->end.max.y, &c->end.min.z, &c->end.max.z,
                            &used),
                     15);
    snprintf(c->extra, sizeof c->extra, "%.*s", (int)strcspn(line + used + 1, "\t"), line + used + 1);
    return true;
}

static stage open_case(const walk_case *c, variation how)
{
    char path[512];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/data/cases/%s", c->scene);
    test_mesh mesh = mesh_read(path);
    for (float *xyz = mesh.vertices; xyz < mesh.vertices + 3 * mesh.vertex_count; xyz += 3) {
        const rw_vec3 moved = v3_add(c->start, varied(v3_sub(v3_of(xyz), c->start), how));
        xyz[0] = (float)moved.x;
        xyz[2] = (float)moved.z;
    }
    return stage_open(mesh, rw_default_settings(strcmp(c->mode, "fly") == 0 ? RW_MODE_FLY : RW_MODE_WALK), c->start);
}

// Null when the case passes.
static const char *find_fault(const walk_case *c, variation how, rw_vec3 *feet)
{
    stage s = open_case(c, how);
    const rw_vec3 forward = turned(v3(0, 0, -1), c->yaw);
    const int ticks = (int)round(c->seconds * how.rate);
    rw_box all = {v3(1e9, 1e9, 1e9), v3(-1e9, -1e9, -1e9)};
    rw_box last_second = all;
    double sideways = 0;
    bool grounded = true;
    bool restored = false;
    for (int tick = 1; tick <= ticks; tick++) {
        const rw_state state = step(&s, v3_scale(varied(forward, how), c->speed), 1.0 / how.rate);
        *feet = v3_add(c->start, unvaried(v3_sub(state.body.feet, c->start), how));
        all = box_union(all, (rw_box){*feet, *feet});
        last_second = tick > ticks - how.rate ? box_union(last_second, (rw_box){*feet, *feet}) : last_second;
        sideways = greater(sideways, fabs(v3_cross(v3_sub(*feet, c->start), forward).y));
        grounded &= state.grounded;
        restored |= state.restored;
    }
    stage_close(&s);
    if (!within(feet->x, c->end.min.x, c->end.max.x) || !within(feet->y, c->end.min.y, c->end.max.y) ||
        !within(feet->z, c->end.min.z, c->end.max.z)) {
        return "ends in the wrong place";
    }
    return strstr(c->extra, "still") && v3_length(v3_sub(last_second.max, last_second.min)) >= 1e-4 ? "not still"
           : strstr(c->extra, "level") && all.max.y - all.min.y > 0.002                             ? "not level"
           : strstr(c->extra, "straight") && sideways > 0.002                                       ? "not straight"
           : strstr(c->extra, "grounded") && !grounded                                              ? "not grounded"
           : restored                                                                               ? "restored"
                                                                                                    : NULL;
}

static int count_faults(variation how)
{
    FILE *table = open_table(SOURCE_DIR "/tests/data/cases/cases.tsv");
    int cases = 0;
    int faults = 0;
    for (walk_case c; read_case(table, &c); cases++) {
        rw_vec3 feet = c.start;
        const char *fault = find_fault(&c, how, &feet);
        if (fault) {
            print_error("%s, turned %g, mirror %g, %d Hz: %s (%.4f, %.4f, %.4f)\n", c.name, how.degrees, how.mirror,
                        how.rate, fault, feet.x, feet.y, feet.z);
            faults++;
        }
    }
    fclose(table);
    assert_int_equal(cases, 27);
    return faults;
}

TEST(cases_pass_as_given)
{
    assert_int_equal(count_faults((variation){0, 1, 120}), 0);
}

TEST(cases_pass_turned_mirrored_and_at_other_rates)
{
    uint64_t seed = 1;
    int faults = 0;
    for (int rate = 30; rate <= 240; rate *= 2) {
        for (int i = 0; i < 12; i++) {
            faults += count_faults((variation){i < 2 ? 0 : random_between(&seed, 0, 360), i % 2 ? -1 : 1, rate});
        }
    }
    assert_int_equal(faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_pass_as_given),
        cmocka_unit_test(cases_pass_turned_mirrored_and_at_other_rates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
