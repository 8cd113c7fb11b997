// bench_survey [--tsv] SCENE...: the reach of each body, and routes through the person's, beside Recast and Detour.
#include "import/import.h"
#include "platform/clock.h"
#include "recast.h"
#include "scenes.h"

#include <stdio.h>

enum { ROUNDS = 3, ROUTES = 20 };

typedef struct {
    double survey, route; // microseconds
} timing;

static timing time_ours(const rw_world *world, body_kind kind, rw_vec3 home, rw_vec3 goals[ROUTES], rw_reach_map *map)
{
    body_options body = default_body();
    body.kind = kind;
    timing best = {HUGE_VAL, 0};
    rw_reach *reach = NULL;
    for (int round = 0; round < (kind == BODY_PERSON ? ROUNDS : 1); round++) {
        rw_reach_destroy(reach);
        const double started = seconds_now();
        if (rw_reach_create(world, reach_settings(body, 2.5), home, &reach) != RW_OK) {
            return best;
        }
        best.survey = lesser(best.survey, (seconds_now() - started) * 1e6);
    }
    *map = rw_reach_map_of(reach);
    uint64_t seed = 1;
    const double started = seconds_now();
    for (int i = 0; i < ROUTES; i++) {
        rw_route *route = NULL;
        goals[i] = map->spots[(size_t)random_between(&seed, 0, (double)map->spot_count)].feet;
        rw_route_create(reach, map->spots[0].feet, goals[i], 0.05, &route);
        rw_route_destroy(route);
    }
    best.route = (seconds_now() - started) * 1e6 / ROUTES;
    rw_reach_destroy(reach);
    return best;
}

static void compare(bool is_tsv, const char *label, rw_mesh mesh, const rw_world *world, rw_vec3 home)
{
    FILE *details = is_tsv ? stderr : stdout;
    fprintf(details, "%s:\n  body        survey ms  route ms    spots  area m2\n", label);
    rw_vec3 goals[ROUTES] = {0};
    timing ours = {0};
    for (int kind = is_tsv ? BODY_PERSON : BODY_COUNT - 1; kind >= 0; kind--) {
        rw_reach_map map = {0};
        ours = time_ours(world, (body_kind)kind, home, goals, &map);
        fprintf(details, "  %-10s %10.1f %9.3f %8zu %8.0f\n", BODY_NAMES[kind], ours.survey / 1000, ours.route / 1000,
                map.spot_count, map.area);
    }
#ifdef WITH_RECAST
    timing theirs = {HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < ROUNDS; round++) {
        const double started = seconds_now();
        void *navigation = recast_build(mesh, 0.05);
        const double built = seconds_now();
        for (int i = 0; navigation && i < ROUTES; i++) {
            recast_route(navigation, home, goals[i]);
        }
        theirs = (timing){lesser(theirs.survey, (built - started) * 1e6),
                          lesser(theirs.route, (seconds_now() - built) * 1e6 / ROUTES)};
        recast_destroy(navigation);
    }
    fprintf(details, "  recast     %10.1f %9.3f\n  speed-up   %9.1fx %8.3fx\n", theirs.survey / 1000,
            theirs.route / 1000, theirs.survey / ours.survey, theirs.route / ours.route);
    if (is_tsv) {
        static const char ROW[] = "%s\t%zu\t%s\trecast\t%.3f\t%.3f\t%.3f\n";
        printf(ROW, label, mesh.triangle_count, "survey", ours.survey, theirs.survey, theirs.survey / ours.survey);
        printf(ROW, label, mesh.triangle_count, "route", ours.route, theirs.route, theirs.route / ours.route);
    }
#else
    (void)mesh;
#endif
}

int main(int argc, char **argv)
{
    import_run_if_child(argc, argv);
    bool is_tsv = false;
    bool all_ran = true;
    for (int i = 1; i < argc; i++) {
        is_tsv |= strcmp(argv[i], "--tsv") == 0;
        if (argv[i][0] == '-') {
            continue;
        }
        bench_scene opened;
        const bool is_open = bench_scene_open(argv[i], &opened);
        if (is_open) {
            compare(is_tsv, opened.label, opened.mesh, opened.world, opened.home);
        }
        all_ran &= is_open;
        bench_scene_close(&opened);
    }
    return !all_ran;
}
