// A touch is judged by the direction in which it pushes the round foot, never by its face's own normal, so slivers,
// seams and scan noise smooth out. One that pushes too steeply may still be the edge of a step.
#include "ground.h"
#include "terrain.h"

// A round foot would roll over any edge under a third of its radius, whatever the step height. A ramp is no such edge.
static bool is_ramp(const body_measures *body, const touch *t)
{
    static const double SAME_TILT = 0.02;
    const double face_up = sqrt((double)t->level);
    return face_up >= body->min_up && t->normal.y >= face_up - SAME_TILT;
}

bool rw_bears_alone(const body_measures *body, const pose *at, const touch *t)
{
    return t->role == ROLE_GROUND && (t->point.y <= at->base.y - body->radius + body->step_height || is_ramp(body, t));
}

static bool is_ground(const body_measures *body, const pose *from, const pose *at, const touch *t)
{
    if (t->normal.y < body->min_up || !(is_ramp(body, t) || rw_is_within_step(body, from, at, t, t->point.y))) {
        return false;
    }
    // A walk up a cliff soon meets a steeper touch, but each jump could land on a new bump.
    return from->stance == STANCE_STANDING || t->normal.y > body->crest_tilt.y || !rw_is_on_cliff(body, t);
}

void rw_assign_known_roles(const body_measures *body, const pose *from, edge_verdicts *known, pose *at)
{
    at->support = -1;
    for (int i = 0; i < at->touches.count; i++) {
        touch *t = &at->touches.at[i];
        t->role = ROLE_WALL;
        if (is_ground(body, from, at, t)) {
            t->role = ROLE_GROUND;
            t->rest = at->base.y - t->gap / t->normal.y;
        } else if (t->normal.y > -1e-9 && rw_try_as_tread(body, from, at, known, t)) {
            t->role = ROLE_TREAD;
        }
        if (t->role != ROLE_WALL && (at->support < 0 || t->rest > at->touches.at[at->support].rest)) {
            at->support = i;
        }
    }
}

void rw_assign_roles(const body_measures *body, const pose *from, pose *at)
{
    edge_verdicts known;
    known.count = 0;
    rw_assign_known_roles(body, from, &known, at);
}

bool rw_touches_crease(const body_measures *body, const pose *at)
{
    // Upright walls form a corner, however they meet.
    static const double LEAST_LEAN = 0.1;
    const touch *end = at->touches.at + at->touches.count;
    for (const touch *a = at->touches.at; a < end; a++) {
        for (const touch *b = a + 1; a->role == ROLE_WALL && b < end; b++) {
            const rw_vec3 crease = v3_cross(a->normal, b->normal);
            if (b->role == ROLE_WALL && a->normal.y + b->normal.y > LEAST_LEAN &&
                v3_dot(v3_horizontal(a->normal), b->normal) < 0 &&
                fabs(crease.y) <= body->crease_rise * v3_length(v3_horizontal(crease))) {
                return true;
            }
        }
    }
    return false;
}

bool rw_take_stance(const body_measures *body, const pose *from, pose *at)
{
    rw_vec3 footing = from->stance == STANCE_AIRBORNE ? v3_raised(at->base, -body->radius) : from->footing;
    rw_vec3 normal = from->stance == STANCE_AIRBORNE ? v3(0, 1, 0) : from->footing_normal;
    double highest = -HUGE_VAL;
    for (const touch *t = at->touches.at; t < at->touches.at + at->touches.count; t++) {
        if (t->role == ROLE_GROUND && t->gap < STANDING_GAP && t->point.y > highest) {
            footing = t->point;
            normal = t->normal;
            highest = t->point.y;
        }
    }
    const bool standing = at->support >= 0 && at->touches.at[at->support].gap < STANDING_GAP;
    at->footing = footing;
    at->footing_normal = normal;
    at->stance = standing ? STANCE_STANDING : STANCE_AIRBORNE;
    return standing;
}

void rw_take_stance_from_rest(const body_measures *body, pose *at)
{
    at->stance = STANCE_AIRBORNE;
    rw_assign_roles(body, at, at);
    rw_take_stance(body, at, at);
}
