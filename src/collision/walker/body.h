// What movement knows of a walker: its measures, and a pose. Positions are of the base, the centre of the lower sphere.
#ifndef COLLISION_WALKER_BODY_H
#define COLLISION_WALKER_BODY_H

#include "collision/world/view.h"

#include <roomwalk/walker.h>
#include <string.h>

enum { MAX_HITS = 16 };

// The faces that were touched on the way, each once.
typedef struct {
    int count;
    rw_contact at[MAX_HITS];
} hit_log;

void rw_log_touches(hit_log *log, const touch_set *touches);

typedef struct {
    world_view view;
    hit_log *log;
    double radius; // with the contact gap
    double length; // of the axis
    // The longest straight move whose two ends, being clear by the gap, prove that nothing is touched between them.
    double stride;
    double step_height;
    bool has_wheels;
    double min_up, max_rise; // the cosine and tangent of the slope limit
    double crease_rise;      // the tangent of the steepest crease that is ground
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
    rw_vec3 footing_normal;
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

// More than the y of any normal.
static const double NO_GROUND = 2;

static inline rw_box body_bounds(const body_measures *body, rw_vec3 base, double margin)
{
    return shape_bounds(&(shape){base, body->length, body->radius}, margin);
}

// What the body touches of one part, whether that is in view or not.
static inline void touch_alone(const body_measures *body, rw_part_id id, rw_vec3 base, touch_set *found)
{
    touches_clear(found);
    rw_touch_part(&body->view, id, &(shape){base, body->length, body->radius}, (ground_search){.min_up = NO_GROUND},
                  found);
}

static inline void body_touches(const body_measures *body, rw_vec3 base, double ground_depth, touch_set *found)
{
    const ground_search ground = {.depth = ground_depth, .min_up = ground_depth > 0 ? body->min_up : NO_GROUND};
    view_touches(&body->view, &(shape){base, body->length, body->radius}, ground, found);
}

static inline rw_hit shape_sweep(const body_measures *body, shape swept, rw_vec3 move)
{
    rw_hit hit;
    rw_view_sweep(&body->view, &swept, move, RW_CONTACT_GAP, &hit);
    return hit;
}

static inline rw_hit body_sweep(const body_measures *body, rw_vec3 base, rw_vec3 move)
{
    return shape_sweep(body, (shape){base, body->length, body->radius}, move);
}

static inline rw_hit body_ray(const body_measures *body, rw_vec3 origin, rw_vec3 move)
{
    rw_hit hit;
    rw_view_ray(&body->view, origin, move, &hit);
    return hit;
}

// How far the body itself, without the gap that it keeps, is from the nearest face.
static inline double clearance(const touch_set *touches)
{
    return touches->deepest + RW_CONTACT_GAP;
}

// Whether at least half of the gap is left. A pose with less is never stored.
static inline bool keeps_gap(const touch_set *touches)
{
    return clearance(touches) > RW_CONTACT_GAP / 2;
}

// What bears the body; null in the air.
static inline const touch *ground_of(const pose *at)
{
    return at->stance == STANCE_AIRBORNE || at->touches.count == 0 ? NULL
                                                                   : &at->touches.at[at->support < 0 ? 0 : at->support];
}

#endif
