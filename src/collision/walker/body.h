// What movement knows of a walker: its measures, and a pose. Positions are of the base, the centre of the lower sphere.
#ifndef COLLISION_WALKER_BODY_H
#define COLLISION_WALKER_BODY_H

#include "collision/mesh/search.h"

#include <roomwalk/walker.h>
#include <string.h>

typedef struct {
    const rw_world *world;
    const nearby_faces *nearby; // may be null
    double radius;              // with the contact gap
    double length;              // of the axis
    // The longest straight move whose two ends, being clear by the gap, prove that nothing is touched between them.
    double stride;
    double step_height;
    double min_up, max_rise; // the cosine and tangent of the slope limit
    rw_vec3 crest_tilt;      // x and y of the normal at which the body is well onto a step
    rw_vec3 brink_tilt;      // and at which it only just stands on one
} body_measures;

typedef enum {
    STANCE_AIRBORNE,
    STANCE_STANDING, // on the touch `support`
    STANCE_WEDGED,   // held between faces that are each too steep
} stance_kind;

typedef struct {
    rw_vec3 base;
    rw_vec3 footing; // the last walkable point stood on, from which steps are measured
    stance_kind stance;
    int support;
    touch_set touches;
} pose;

// Skips the unused touches, which are most of a pose.
static inline void pose_copy(pose *to, const pose *from)
{
    memcpy(to, from, offsetof(pose, touches.at));
    for (int i = 0; i < from->touches.count; i++) {
        to->touches.at[i] = from->touches.at[i];
    }
}

static inline void body_touches(const body_measures *body, rw_vec3 base, double ground_depth, touch_set *found)
{
    static const double NO_GROUND = 2; // more than any normal's y
    const ground_search ground = {ground_depth, ground_depth > 0 ? body->min_up : NO_GROUND};
    body->world->search->touches(&body->world->tree, body->nearby, &(shape){base, body->length, body->radius}, ground,
                                 found);
}

static inline rw_hit shape_sweep(const rw_world *world, shape swept, rw_vec3 move)
{
    rw_hit hit;
    world->search->sweep(&world->tree, &swept, &move, RW_CONTACT_GAP, &hit);
    return hit;
}

static inline rw_hit body_sweep(const body_measures *body, rw_vec3 base, rw_vec3 move)
{
    return shape_sweep(body->world, (shape){base, body->length, body->radius}, move);
}

#endif
