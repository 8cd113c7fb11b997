// bench_motion [--tsv]: a walker among 100 moving parts, and 1,000 walkers that block each other, beside Jolt.
#include "motion.h"
#include "meshes.h"
#include "platform/clock.h"

#include <stdio.h>
#include <string.h>

enum { MAX_BOXES = 100, MAX_WALKERS = 1000, LEG_TICKS = 180, ROUNDS = 3 };
static const double TICK = 1.0 / 60;

static const motion_engine *const PEERS[] = {
#ifdef WITH_JOLT
    &JOLT_WITH_LIST, &JOLT_WITH_BODIES,
#endif
    NULL};

typedef struct {
    const char *name;
    int boxes, walkers, ticks;
} trial;

typedef struct {
    double step, moves; // microseconds for one walker's step, and for moving all the boxes
    double distance;
} timing;

// Ferries, lifts, turntables and revolving doors in turn, on a grid of 3 m.
static const rw_vec3 HALF_SIZES[] = {{0.9, 0.1, 0.9}, {1, 0.1, 1}, {1, 0.1, 1}, {1, 1.1, 0.03}};

static box_pose pose_at(int box, double seconds)
{
    const int row = box / 10;
    const double phase = seconds + box;
    const int kind = (box + row) % 4;
    const rw_vec3 centre = {3 * (box % 10) - 13.5 + (kind == 0 ? 0.5 * sin(phase) : 0),
                            HALF_SIZES[kind].y + (kind == 1 ? 0.3 + 0.3 * sin(phase) : 0), 3 * row - 13.5};
    return (box_pose){centre, kind >= 2 ? phase : 0};
}

static void *build(const motion_engine *tested, const trial *work, rw_mesh floor, rw_vec3 *feet)
{
    static rw_vec3 half_sizes[MAX_BOXES];
    static box_pose poses[MAX_BOXES];
    for (int i = 0; i < work->boxes; i++) {
        half_sizes[i] = HALF_SIZES[(i + i / 10) % 4];
        poses[i] = pose_at(i, 0);
    }
    for (int i = 0; i < work->walkers; i++) {
        const int row = i / 32;
        feet[i] = v3(0.9 * (i % 32) - 15, 0.03, 0.9 * row - 15);
    }
    return tested->build(&(motion_scene){floor, work->boxes, work->walkers, half_sizes, poses, feet});
}

// Each walker makes for a new random goal every three seconds.
static timing run(const motion_engine *tested, const trial *work, rw_mesh floor)
{
    static rw_vec3 feet[MAX_WALKERS];
    static rw_vec3 velocities[MAX_WALKERS];
    void *world = build(tested, work, floor, feet);
    uint64_t seed = 1;
    timing found = {0};
    for (int tick = 0; tick < work->ticks; tick++) {
        box_pose poses[MAX_BOXES];
        for (int i = 0; i < work->boxes; i++) {
            poses[i] = pose_at(i, (tick + 1) * TICK);
        }
        for (int i = 0; tick % LEG_TICKS == 0 && i < work->walkers; i++) {
            const rw_vec3 goal = random_point(&seed, (rw_box){{-12, 0, -12}, {12, 0, 12}});
            velocities[i] = v3_scale(v3_unit(v3_horizontal(v3_sub(goal, feet[i]))), work->walkers > 1 ? 1.5 : 3);
        }
        const double started = seconds_now();
        tested->move_boxes(world, poses, TICK);
        const double moved = seconds_now();
        for (int i = 0; i < work->walkers; i++) {
            const rw_vec3 next = tested->step(world, i, velocities[i], TICK);
            found.distance += v3_length(v3_horizontal(v3_sub(next, feet[i])));
            feet[i] = next;
        }
        found.step += (seconds_now() - moved) * 1e6 / work->ticks / work->walkers;
        found.moves += (moved - started) * 1e6 / work->ticks;
    }
    tested->destroy(world);
    return found;
}

static timing best_run(const motion_engine *tested, const trial *work, rw_mesh floor, FILE *details)
{
    timing best = run(tested, work, floor);
    for (int round = 1; round < ROUNDS; round++) {
        const timing again = run(tested, work, floor);
        best = (timing){lesser(best.step, again.step), lesser(best.moves, again.moves), again.distance};
    }
    fprintf(details, "  %-12s %9.3f %9.2f %9.0f\n", tested->name, best.step, best.moves, best.distance);
    return best;
}

int main(int argc, char **argv)
{
    static const trial TRIALS[] = {{"moving_parts", MAX_BOXES, 1, 20000}, {"crowd", 0, MAX_WALKERS, 360}};
    bool is_tsv = false;
    for (int i = 1; i < argc; i++) {
        is_tsv |= strcmp(argv[i], "--tsv") == 0;
    }
    FILE *details = is_tsv ? stderr : stdout;
    test_mesh floor = mesh_floor();
    for (const trial *work = TRIALS; work < TRIALS + sizeof TRIALS / sizeof *TRIALS; work++) {
        fprintf(details, "%s:\n  engine         step us  moves us  walked m\n", work->name);
        const timing ours = best_run(&OUR_MOTION, work, mesh_view(&floor), details);
        double theirs = HUGE_VAL;
        for (const motion_engine *const *peer = PEERS; *peer; peer++) {
            theirs = lesser(theirs, best_run(*peer, work, mesh_view(&floor), details).step);
        }
        if (PEERS[0] && is_tsv) {
            printf("%s\t%d\tstep\tjolt\t%.3f\t%.3f\t%.2f\n", work->name, 2 + 12 * work->boxes, ours.step, theirs,
                   theirs / ours.step);
        } else if (PEERS[0]) {
            printf("  speed-up     %8.1fx\n", theirs / ours.step);
        }
    }
    mesh_free(&floor);
    return 0;
}
