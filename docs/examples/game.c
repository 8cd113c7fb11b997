// A crowd walks along x: it queues at a door, crosses a jump pad and rides a lift. Then all of it is rolled back.
#include <roomwalk/roomwalk.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATE = 60, TICKS = 16 * RATE, CROWD = 5, SCENERY = 1, PEOPLE = 2 };

// Every part is this cube, which stands on its origin's corner, scaled and turned.
static const float CORNERS[][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                   {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
static const uint32_t FACES[][3] = {{0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                                    {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5}};

// Ids are given out in order, from 1.
enum { FLOOR = 1, DOOR, PAD, LIFT, LANDING, END };

static void check(rw_status status)
{
    if (status != RW_OK) {
        fprintf(stderr, "%s\n", rw_status_text(status));
        exit(1);
    }
}

static rw_pose box(rw_vec3 corner, rw_vec3 size, double degrees)
{
    rw_pose pose = rw_pose_at(corner, degrees);
    pose.scale = size;
    return pose;
}

// From 0 to 1, in the two seconds after `start`.
static double progress(int tick, int start)
{
    const double share = (tick - start * RATE) / (2.0 * RATE);
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

static rw_pose pose_of(rw_part_id id, int tick)
{
    switch (id) {
    case DOOR:
        return box((rw_vec3){2, 0, -1}, (rw_vec3){0.05, 2, 2}, 90 * progress(tick, 3));
    case PAD:
        return box((rw_vec3){5, 0, -3}, (rw_vec3){0.5, 0.02, 6}, 0);
    case LIFT:
        return box((rw_vec3){8, 3 * progress(tick, 11), -3}, (rw_vec3){4, 0.1, 6}, 0);
    case LANDING:
        return box((rw_vec3){12, 0, -3}, (rw_vec3){20, 3.1, 6}, 0);
    default:
        return box((rw_vec3){-9, -1, -9}, (rw_vec3){40, 1, 18}, 0);
    }
}

// Returns a bit for each part that the first walker touched.
static unsigned play_tick(rw_world *world, rw_walker *crowd[CROWD], int tick)
{
    check(rw_part_move(world, DOOR, pose_of(DOOR, tick)));
    check(rw_part_move(world, LIFT, pose_of(LIFT, tick)));
    for (int i = 0; i < CROWD; i++) {
        check(rw_walker_step(crowd[i], (rw_intent){.velocity = {2, 0, 0}}, 1.0 / RATE));
        const rw_state state = rw_walker_state(crowd[i]);
        if (state.grounded && state.ground.part == PAD) {
            check(rw_walker_set_vertical_speed(crowd[i], 5));
        }
    }
    rw_contact hits[32];
    unsigned touched = 0;
    for (size_t i = rw_walker_hits(crowd[0], hits, 32); i > 0; i--) {
        touched |= 1u << hits[i - 1].part;
    }
    return touched;
}

static void play(rw_world *world, rw_walker *crowd[CROWD], int from, int to, bool tells)
{
    static const char *const NAMES[END] = {[DOOR] = "door", [PAD] = "pad", [LIFT] = "lift"};
    unsigned known = 0;
    for (int tick = from + 1; tick <= to; tick++) {
        const unsigned fresh = play_tick(world, crowd, tick) & ~known;
        for (int id = DOOR; tells && id <= LIFT; id++) {
            if (fresh >> id & 1) {
                printf("%4.1f s: the first walker meets the %s\n", (double)tick / RATE, NAMES[id]);
            }
        }
        known |= fresh;
    }
}

int main(void)
{
    rw_world *world = NULL;
    rw_shape *cube = NULL;
    rw_part_id id = 0;
    check(rw_world_create((rw_mesh){0}, &world));
    check(rw_shape_create((rw_mesh){CORNERS[0], 8, FACES[0], 12}, &cube));
    while (id + 1 < END) {
        check(rw_part_add(world, cube, pose_of(id + 1, 0), SCENERY, &id));
    }
    rw_walker *crowd[CROWD];
    static unsigned char start[CROWD][RW_MAX_SNAPSHOT];
    static unsigned char ends[2][CROWD][RW_MAX_SNAPSHOT];
    for (int i = 0; i < CROWD; i++) {
        check(rw_walker_create(world, rw_default_settings(RW_MODE_WALK), (rw_vec3){-i, 0, 0.1 * i}, &crowd[i]));
        check(rw_walker_join(crowd[i], world, PEOPLE, &id));
        rw_walker_save(crowd[i], start[i]);
    }

    int upstairs = 0;
    for (int run = 0; run < 2; run++) {
        play(world, crowd, 0, TICKS, run == 0);
        // The rollback: put the parts back, and restore the walkers.
        check(rw_part_place(world, DOOR, pose_of(DOOR, 0)));
        check(rw_part_place(world, LIFT, pose_of(LIFT, 0)));
        for (int i = 0; i < CROWD; i++) {
            upstairs += run == 0 && rw_walker_state(crowd[i]).ground.part == LANDING;
            rw_walker_save(crowd[i], ends[run][i]);
            check(rw_walker_restore(crowd[i], start[i], RW_MAX_SNAPSHOT));
        }
    }
    printf("%d of %d are upstairs\n", upstairs, CROWD);
    printf("the second run gave %s bits\n", memcmp(ends[0], ends[1], sizeof ends[0]) == 0 ? "the same" : "other");

    for (int i = 0; i < CROWD; i++) {
        rw_walker_destroy(crowd[i]);
    }
    rw_world_destroy(world);
    rw_shape_destroy(cube);
    return 0;
}
