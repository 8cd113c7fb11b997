// bench_readings [SCALE UP MODEL]...: saves each model in every usual unit, and each way up and tilted, as a format
// that declares nothing would; and prints the share of those that are read rightly again.
#include "analysis/opening/units.h"
#include "base/path.h"
#include "import/import.h"
#include <stdio.h>

static const double UNITS[] = {1, 0.01, 0.001, 0.0254, 0.3048};
static const rw_vec3 UPS[] = {{0, 1, 0}, {0, 0, 1},  {0, -1, 0},        {0, 0, -1},
                              {1, 0, 0}, {-1, 0, 0}, {0.2, 0.9, -0.35}, {-0.5, -0.6, 0.55}};
static const double MOST_DEGREES = 2.5;

typedef struct {
    int trials, right_ups, right_scales, right;
    bool is_spoilt; // it is changed though it is in metres with Y up
} tally;

static bool resave(const model_builder *original, const transform *change, model_builder *saved)
{
    uint32_t whole = NONE;
    bool is_saved = builder_add_element(saved, (bytes){0}, NONE, &whole) && builder_begin_faces(saved, NONE, whole);
    const model *draft = &original->draft;
    for (const instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        for (size_t face = 0;
             is_saved && has_role(copy, SEEN_ROLES) && face < draft->meshes.at[copy->mesh].triangle_count; face++) {
            rw_vec3 corners[3];
            builder_corners(original, copy, face, corners);
            const uint32_t first = (uint32_t)saved->points.count;
            for (int i = 0; i < 3; i++) {
                is_saved &= builder_add_vertex(saved, &(vertex){.point = transform_point(change, corners[i])});
            }
            is_saved &= builder_add_triangle(saved, (triangle){{first, first + 1, first + 2}});
        }
    }
    return is_saved && builder_end_reading(saved);
}

static void try_saving(const model_builder *original, reading truth, reading wanted, tally *count)
{
    const transform upright = transform_upright(truth.up);
    const transform turn = transform_upright(wanted.up);
    const transform back = transform_undone(&turn);
    const transform change = transform_within(&back, transform_scaled(&upright, truth.scale / wanted.scale));
    model_builder saved = {.out = original->out};
    opening found = {0};
    const bool is_read = resave(original, &change, &saved) && settle_units(&saved, (reading){0}, false, &found);
    const bool is_upright =
        is_read && v3_dot(v3_unit(found.units.up), wanted.up) > cos(MOST_DEGREES * RADIANS_PER_DEGREE);
    const bool is_to_scale = found.units.scale == wanted.scale;
    count->trials++;
    count->right_ups += is_upright ? 1 : 0;
    count->right_scales += is_to_scale ? 1 : 0;
    count->right += is_upright && is_to_scale ? 1 : 0;
    count->is_spoilt |= wanted.scale == 1 && wanted.up.y == 1 && !(is_upright && is_to_scale);
    builder_free(&saved);
}

static void print_tally(const char *name, tally count)
{
    printf("%-40.40s %5.0f%% %5.0f%% %5.0f%% %s\n", name, 100.0 * count.right_ups / count.trials,
           100.0 * count.right_scales / count.trials, 100.0 * count.right / count.trials,
           count.is_spoilt ? "spoilt" : "");
}

int main(int argc, char **argv)
{
    import_run_if_child(argc, argv);
    tally all = {0};
    printf("%-40s %6s %6s %6s\n", "", "up", "unit", "both");
    for (int i = 1; i + 2 < argc; i += 3) {
        report out = {.path = argv[i + 2]};
        model_builder original = {.out = &out};
        reading truth = {.scale = strtod(argv[i], NULL)};
        if (!parse_up(bytes_of(argv[i + 1]), &truth.up) || !import_file(&original)) {
            say("cannot read %s %s", argv[i + 1], out.error);
            return 1;
        }
        tally own = {0};
        for (size_t k = 0; k < COUNT_OF(UNITS) * COUNT_OF(UPS); k++) {
            try_saving(&original, truth, (reading){UNITS[k % COUNT_OF(UNITS)], v3_unit(UPS[k / COUNT_OF(UNITS)])},
                       &own);
        }
        print_tally(path_base_name(out.path), own);
        all = (tally){all.trials + own.trials, all.right_ups + own.right_ups, all.right_scales + own.right_scales,
                      all.right + own.right, all.is_spoilt || own.is_spoilt};
        builder_free(&original);
    }
    print_tally("all", all);
    return 0;
}
