// bench_collision [--quick] [--tsv] SCENE...: the library beside its peers.
#include "import/import.h"
#include "measure.h"
#include "scenes.h"

#include <stdio.h>

static const engine *const PEERS[] = {
#ifdef WITH_JOLT
    &JOLT,
#endif
#ifdef WITH_BULLET
    &BULLET,
#endif
#ifdef WITH_EMBREE
    &EMBREE,
#endif
    NULL};

static const char *const MEASURE_NAMES[MEASURE_COUNT] = {"step", "step_p99", "step_worst", "sweep", "ray", "build"};
static const int COLUMN_WIDTHS[MEASURE_COUNT] = {8, 9, 9, 9, 7, 9};

enum { MOST_PATHS = 3 };

typedef struct {
    bool quick, tsv;
} settings;

static void print_results(FILE *to, const char *engine_name, const results *r)
{
    const double *t = r->microseconds;
    fprintf(to, "  %-8s %9.3f %9.3f %9.1f %9.3f %7.3f %9.2f %9.1f %6.1f %6d %7d %7.3f %5.3f\n", engine_name,
            t[MEASURE_STEP], t[MEASURE_STEP_P99], t[MEASURE_STEP_WORST], t[MEASURE_SWEEP], t[MEASURE_RAY],
            t[MEASURE_BUILD] / 1000, r->distance, r->climb, r->penetrations, r->escapes, r->sweep_share, r->ray_share);
}

static void compare(settings how, const char *label, rw_mesh mesh, const rw_world *world, rw_vec3 home)
{
    // A peer takes milliseconds for a step on a dense scan.
    const int legs = (mesh.triangle_count > 500000 ? 2 : mesh.triangle_count > 80000 ? 6 : 24) * (how.quick ? 1 : 4);
    const int rounds = how.quick ? 3 : 5;
    const course route = course_plan(mesh, world, home, legs);
    FILE *details = how.tsv ? stderr : stdout;
    fprintf(details, "%s: %zu triangles, %.1f bytes each; %d steps\n", label, mesh.triangle_count,
            (double)rw_world_bytes(world) / (double)mesh.triangle_count, route.count);
    fputs("  engine     step us    p99 us  worst us  sweep us  ray us  build ms  walked m  climb inside escapes  free: "
          "sweep, ray\n",
          details);
    results ours[MOST_PATHS];
    const char *names[MOST_PATHS + 1];
    for (int path = 0; (names[path] = choose_our_path(path)); path++) {
        ours[path] = measure(&OURS, &route, rounds);
        print_results(details, names[path], &ours[path]);
    }
    for (const engine *const *peer = PEERS; *peer; peer++) {
        const results theirs = measure(*peer, &route, rounds);
        print_results(details, (*peer)->name, &theirs);
        for (int path = 0; names[path]; path++) {
            fprintf(details, "    %-8s", names[path]);
            for (int kind = 0; kind < MEASURE_COUNT; kind++) {
                const double own = ours[path].microseconds[kind];
                const double other = theirs.microseconds[kind];
                fprintf(details, other > 0 ? "%*.2fx" : "%*.0f ", COLUMN_WIDTHS[kind] - (kind == 0), other / own);
                if (how.tsv && other > 0) {
                    printf("%s\t%zu\t%s\t%s\t%.3f\t%.3f\t%.2f\t%s\n", label, mesh.triangle_count, MEASURE_NAMES[kind],
                           (*peer)->name, own, other, other / own, names[path]);
                }
            }
            fputc('\n', details);
        }
    }
    fflush(stdout);
    free(route.steps);
}

int main(int argc, char **argv)
{
    import_run_if_child(argc, argv);
    settings how = {0};
    bool all_ran = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--quick") == 0) {
            how.quick = true;
        } else if (strcmp(argv[i], "--tsv") == 0) {
            how.tsv = true;
            puts("scene\ttriangles\tmeasure\tpeer\tours\ttheirs\tspeedup\tpath");
        } else {
            bench_scene opened;
            const bool is_open = bench_scene_open(argv[i], &opened);
            if (is_open) {
                compare(how, opened.label, opened.mesh, opened.world, opened.home);
            }
            all_ran &= is_open;
            bench_scene_close(&opened);
        }
    }
    return !all_ran;
}
