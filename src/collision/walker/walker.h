// All that a walker is, for the files that make up its step.
#ifndef COLLISION_WALKER_WALKER_H
#define COLLISION_WALKER_WALKER_H

#include "motion.h"

// Metres a second: the most that can be set, or kept from a platform.
static const double MAX_SPEED = 1000;

// A place to go back to after a fall off the world.
typedef struct {
    rw_vec3 base; // in the coordinates of its part
    double length;
    rw_part_id part;
} refuge;

// What parts have done to the body in this tick.
typedef struct {
    bool has_begun, was_crushed;
    bool is_displaced; // by another body, so that its stance is not known
    rw_vec3 carried;   // by the ground, in metres
    double radians;
    rw_vec3 applied; // the part of the drift that the body has moved by already
} ride;

// What the last step has to report.
typedef struct {
    rw_vec3 velocity;
    double turn;
    bool restored, returned, crushed;
    bool has_blocker;
    rw_contact blocker; // what undid a classic move
} step_report;

struct rw_walker {
    rw_settings settings;
    body_measures body;
    rw_world *joined; // or null
    rw_vec3 shoved; // the way that it was moved while other bodies were out of its view; zero once they have made room
    rw_vec3 base;   // as reported: the last safe position, or until the first step, where the body was put
    refuge on_fixed, on_part; // where it last stood on the mesh that never moves, and on another part if it has since
    fall_speeds speeds;
    rw_vec3 drift; // the velocity of the ground, or in the air of the ground that it left
    ride ride;
    step_report last;
    hit_log log;
    pose safe;
    // These two only save time.
    nearby_faces nearby;
    rw_vec3 futile_move; // the last step's, if it changed nothing, and nothing else has since; otherwise zero
};

// settings.c
bool rw_settings_are_valid(rw_settings settings);
// Sets the settings and the measures that follow from them, but for the length.
void rw_apply_settings(rw_walker *walker, rw_settings settings);

static inline double standing_length(const rw_walker *walker)
{
    return walker->settings.height - 2 * walker->settings.radius;
}

// Crouching lowers the eye with the top, but never out of the body.
static inline double eye_rise(const rw_walker *walker)
{
    const rw_settings *s = &walker->settings;
    const double standing = s->height - s->radius - s->eye_depth;
    return greater(walker->body.length + (s->radius - s->eye_depth), lesser(standing, 0));
}

static inline bool is_clear(const rw_walker *walker, const pose *at)
{
    return walker->settings.mode == RW_MODE_CLASSIC ? clearance(&at->touches) > 0 : keeps_gap(&at->touches);
}

// placing.c
// Takes the place in `safe` as a new beginning.
void rw_come_to_rest(rw_walker *walker);
// Finds the touches and the stance again, after a change to the body or to what it sees.
void rw_refresh_pose(rw_walker *walker);

// follow.c
// Takes the body through the moves that parts have made since its last step, and finds its touches again.
void rw_follow_parts(rw_walker *walker, double seconds);

// crush.c
// Leaves out of view the parts that overlap the body at `base`; with `only_moving`, those that have just moved. False,
// with no change, unless the body is then clear.
bool rw_pin(body_measures *body, rw_vec3 base, bool only_moving);
// Lets go of the parts that have left the body, and of all if it can step aside by `reach`.
void rw_unpin(body_measures *body, pose *at, double reach);
// The part of a move that goes no deeper into what is crushing the body.
rw_vec3 rw_away_from_crush(const body_measures *body, rw_vec3 base, rw_vec3 move);

// crowd.c
// Tells the world where a walker that has joined it is now.
void rw_publish(rw_walker *walker);
// Has all the walkers that have joined follow the parts, and moves them apart where that made them overlap.
void rw_crowd_follow(rw_world *world, double seconds);

// falls.c
// Notes where the body stands, and goes back there if it has fallen off the world.
void rw_catch_fall(rw_walker *walker);

#endif
