// A leg is the one kind of move that exploring, rehearsing and steering all make: head for a point. As they share this
// code, what one has done the others can repeat.
#ifndef COLLISION_REACH_LEGS_H
#define COLLISION_REACH_LEGS_H

#include "collision/walker/walker.h"

typedef enum {
    LEG_WALK, // until it is there, or gets no nearer
    LEG_DROP, // until the ground ends, and then down with no key held
    LEG_JUMP, // and stop in the air when over the point
} leg_kind;

typedef struct {
    rw_vec3 aim; // only its place in plan counts
    leg_kind kind;
} leg;

// Zeroed, the leg has not begun.
typedef struct {
    int ticks;
    bool has_flown;
    double distance; // to the aim, before the last tick
} leg_progress;

typedef struct {
    double speed, seconds;
} pace;

// Nearer than this in plan is there.
static const double ARRIVED = 1e-4;

// False once the leg is over.
bool rw_leg_intent(const leg *which, pace how, rw_vec3 feet, bool is_grounded, leg_progress *done, rw_intent *intent);

// Where a body stands, with as much of its past as the next step needs.
typedef struct {
    rw_vec3 base, footing, footing_normal;
    stance_kind stance;
} stand;

static inline stand stand_of(const rw_walker *walker)
{
    const pose *at = &walker->safe;
    return (stand){at->base, at->footing, at->footing_normal, at->stance};
}

// A walker that is nowhere yet. It stays where it is in memory.
void rw_scout_begin(rw_walker *scout, const rw_world *world, rw_settings body, double height);
void rw_scout_stand(rw_walker *scout, const stand *where);

// Gives it all of another's state.
void rw_scout_copy(rw_walker *scout, const rw_walker *other);

// Lets it fall, at most to `lowest`. True if it stands.
bool rw_scout_settle(rw_walker *scout, double lowest);

typedef struct {
    bool has_arrived; // and stands there
    bool has_flown;
    double straight; // how far it went before anything turned it aside
    stand firm;      // the last place where it stood well, away from any brink
} leg_outcome;

// Makes a leg, giving up below `lowest`. A walk ends where it leaves the ground.
leg_outcome rw_scout_go(rw_walker *scout, leg which, pace how, double lowest);

static inline double distance_in_plan(rw_vec3 a, rw_vec3 b)
{
    return v3_length(v3_horizontal(v3_sub(a, b)));
}

#endif
