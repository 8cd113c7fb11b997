// A step has a crest with room to stand, no higher than the step height above the floor at its foot.
#include "steps.h"
#include "terrain.h"

// The cosine within which two touches push the same way in plan.
static const double SAME_SIDE = 0.7;

enum { MAX_CREST_CLIMBS = 8 };

static bool pushes_along(const touch *t, rw_vec3 outward)
{
    return v3_dot(t->normal, outward) > SAME_SIDE * v3_length(v3_horizontal(t->normal));
}

static bool is_walkable_between(const body_measures *body, rw_vec3 low, rw_vec3 high)
{
    return high.y - low.y <= body->max_rise * v3_length(v3_horizontal(v3_sub(high, low)));
}

// The height of the base at which the foot, lowered where it is, meets a point.
static double rest_on_point(const body_measures *body, rw_vec3 base, rw_vec3 point)
{
    const double square = body->radius * body->radius - v3_square(v3_horizontal(v3_sub(base, point)));
    return square > 0 ? point.y + sqrt(square) : base.y;
}

// What is most in the way of the body standing on `crest`, with the touch leaning outward as `lean` does.
// Side walls are not, as it will slide along them.
static bool find_obstacle(const body_measures *body, rw_vec3 crest, rw_vec3 outward, rw_vec3 lean, rw_vec3 *obstacle)
{
    static const double OVERHEAD = -0.95;
    const rw_vec3 tilt = v3_raised(v3_scale(outward, lean.x), lean.y);
    touch_set touches;
    body_touches(body, v3_along(crest, tilt, body->radius), 0, &touches);
    double deepest = -CREST_OVERLAP;
    for (const touch *t = touches.at; t < touches.at + touches.count; t++) {
        if (t->gap < deepest && (t->normal.y < OVERHEAD || pushes_along(t, outward))) {
            deepest = t->gap;
            *obstacle = t->point;
        }
    }
    return deepest < -CREST_OVERLAP;
}

// Follows a steep surface up from `crest` to where it turns walkable with room for the body, no higher than `limit`.
static bool find_crest(const body_measures *body, rw_vec3 outward, double limit, rw_vec3 *crest)
{
    for (int climb = 0; climb < MAX_CREST_CLIMBS && crest->y <= limit; climb++) {
        rw_vec3 obstacle = *crest;
        if (!find_obstacle(body, *crest, outward, body->crest_tilt, &obstacle) ||
            is_walkable_between(body, *crest, obstacle)) {
            return true;
        }
        *crest = obstacle;
    }
    return false;
}

// The inner side of a spiral stair has no room to stand well onto a tread. But it is flat behind the edge, which a
// rough slope is not, and the body can just stand on that edge.
static bool is_narrow_tread(const body_measures *body, rw_vec3 outward, rw_vec3 edge)
{
    const double depth = body->radius / 3;
    const rw_vec3 above = v3_raised(v3_along(edge, outward, -depth), 2 * body->radius);
    const rw_hit top = body_ray(body, above, v3(0, -3 * body->radius, 0));
    rw_vec3 obstacle;
    return top.blocked && fabs(top.contact.point.y - edge.y) < depth / 5 &&
           !find_obstacle(body, edge, outward, body->brink_tilt, &obstacle);
}

// The footing is then the lower floor. One on the edge itself is not, however the edge slopes.
static bool is_climbing(const body_measures *body, const pose *from, rw_vec3 base, rw_vec3 crest)
{
    const rw_vec3 outward = v3_unit(v3_horizontal(v3_sub(base, crest)));
    return from->stance != STANCE_AIRBORNE && crest.y > from->footing.y + STEP_ROUNDING &&
           v3_dot(v3_sub(from->footing, crest), outward) > body->radius / 8 &&
           v3_length(v3_horizontal(v3_sub(base, from->footing))) < 2 * body->radius;
}

// An edge bears the body only as a step between two floors; over a drop it lets the body slip.
static bool has_lower_floor(const body_measures *body, const pose *from, rw_vec3 base, rw_vec3 crest)
{
    if (is_climbing(body, from, base, crest)) {
        return true;
    }
    const double thin = body->radius / 2;
    const double depth = base.y - thin - (crest.y - body->step_height - STEP_ROUNDING);
    const rw_hit hit = shape_sweep(body, (shape){base, 0, thin}, v3(0, -greater(depth, 0), 0));
    if (!hit.blocked || hit.contact.normal.y >= body->min_up) {
        return hit.blocked;
    }
    // With a low slope limit, what that ball has met may be the edge itself.
    const rw_hit below = body_ray(body, base, v3(0, -greater(depth + thin, 0), 0));
    return below.blocked && below.contact.normal.y >= body->min_up && below.contact.point.y < crest.y - STEP_ROUNDING;
}

// How far a plane through `point` rises on the way to below `other`.
static double rise_towards(rw_vec3 point, rw_vec3 normal, rw_vec3 other)
{
    return v3_dot(v3_horizontal(normal), v3_sub(point, other)) / normal.y;
}

static double level_limit(const body_measures *body, const pose *from, const pose *at)
{
    return (from->stance == STANCE_AIRBORNE ? at->base.y - body->radius : from->footing.y) + body->step_height +
           STEP_ROUNDING;
}

// A ramp goes on rising between the footing and the riser, if it reaches that far.
static double most_ramp_rise(const pose *from, const touch *t)
{
    return from->stance == STANCE_AIRBORNE ? 0
                                           : greater(rise_towards(from->footing, from->footing_normal, t->point), 0);
}

bool rw_is_within_step(const body_measures *body, const pose *from, const pose *at, const touch *t, double height)
{
    const double excess = height - level_limit(body, from, at);
    if (excess <= 0 || excess > most_ramp_rise(from, t)) {
        return excess <= 0;
    }
    const rw_vec3 before = v3_along(t->point, v3_unit(v3_horizontal(t->normal)), body->radius / 5);
    const rw_hit foot = body_ray(body, before, v3(0, lesser(from->footing.y - before.y, 0), 0));
    const rw_contact *ramp = &foot.contact;
    return foot.blocked && ramp->normal.y >= body->min_up &&
           excess <= ramp->point.y + rise_towards(ramp->point, ramp->normal, t->point) - from->footing.y;
}

static bool is_step(const body_measures *body, const pose *from, const pose *at, const touch *edge, double limit,
                    struct edge_verdict *verdict)
{
    // The cheaper test first: a floor that is too far below the touch is further still below the crest.
    if (from->stance == STANCE_AIRBORNE && !has_lower_floor(body, from, at->base, edge->point)) {
        return false;
    }
    verdict->crest = edge->point;
    if (!find_crest(body, verdict->outward, limit, &verdict->crest) ||
        !rw_is_within_step(body, from, at, edge, verdict->crest.y) ||
        (from->stance != STANCE_STANDING && rw_is_on_cliff(body, edge))) {
        verdict->crest = edge->point;
        if (!is_narrow_tread(body, verdict->outward, edge->point)) {
            return false;
        }
    }
    return has_lower_floor(body, from, at->base, verdict->crest);
}

static const struct edge_verdict *recall(const body_measures *body, const edge_verdicts *known, rw_vec3 point,
                                         rw_vec3 outward)
{
    static const double SAME_WAY = 0.97; // 14 degrees
    for (const struct edge_verdict *old = known->at; old < known->at + known->count; old++) {
        if (v3_dot(old->outward, outward) > SAME_WAY && v3_distance(old->point, point) < body->radius / 4) {
            return old;
        }
    }
    return NULL;
}

bool rw_try_as_tread(const body_measures *body, const pose *from, const pose *at, edge_verdicts *known, touch *edge)
{
    const double limit = level_limit(body, from, at) + most_ramp_rise(from, edge);
    if (!rw_is_within_step(body, from, at, edge, edge->point.y)) {
        return false;
    }
    const rw_vec3 outward = v3_unit(v3_horizontal(edge->normal));
    for (const touch *t = at->touches.at; t < at->touches.at + at->touches.count; t++) {
        if (t->point.y > limit && t->normal.y < body->min_up && pushes_along(t, outward)) {
            return false;
        }
    }
    const struct edge_verdict *verdict = recall(body, known, edge->point, outward);
    struct edge_verdict fresh = {.point = edge->point, .outward = outward};
    if (!verdict) {
        fresh.is_step = is_step(body, from, at, edge, limit, &fresh);
        verdict = &fresh;
        if (known->count < MAX_VERDICTS) {
            known->at[known->count++] = fresh;
        }
    }
    if (verdict->is_step) {
        edge->rest = edge->gap < -CLEAR_SLACK ? greater(rest_on_point(body, at->base, edge->point),
                                                        rest_on_point(body, at->base, verdict->crest))
                                              : at->base.y;
    }
    return verdict->is_step;
}
