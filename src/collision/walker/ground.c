// A touch is judged by the direction in which it pushes the round foot, never by its face's own normal, so slivers,
// seams and scan noise smooth out. One that pushes too steeply may still be the edge of a step.
#include "ground.h"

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

// An edge bears the body only as a step between two floors; over a drop it lets the body slip.
static bool has_lower_floor(const body_measures *body, const pose *from, rw_vec3 base, rw_vec3 crest)
{
    const bool climbing = from->stance != STANCE_AIRBORNE && crest.y > from->footing.y + STEP_ROUNDING;
    if (climbing && v3_length(v3_horizontal(v3_sub(base, from->footing))) < 2 * body->radius) {
        return true;
    }
    const double thin = body->radius / 2;
    const double depth = base.y - thin - (crest.y - body->step_height - STEP_ROUNDING);
    const rw_hit hit = shape_sweep(body, (shape){base, 0, thin}, v3(0, -greater(depth, 0), 0));
    return hit.blocked && hit.contact.normal.y >= body->min_up;
}

static bool try_as_tread(const body_measures *body, const pose *from, const pose *at, double limit, touch *edge)
{
    const rw_vec3 outward = v3_unit(v3_horizontal(edge->normal));
    for (const touch *t = at->touches.at; t < at->touches.at + at->touches.count; t++) {
        if (t->point.y > limit && t->normal.y < body->min_up && pushes_along(t, outward)) {
            return false;
        }
    }
    rw_vec3 crest = edge->point;
    if (!find_crest(body, outward, limit, &crest)) {
        crest = edge->point;
        if (!is_narrow_tread(body, outward, crest)) {
            return false;
        }
    }
    if (!has_lower_floor(body, from, at->base, crest)) {
        return false;
    }
    edge->rest = edge->gap < -CLEAR_SLACK
                     ? greater(rest_on_point(body, at->base, edge->point), rest_on_point(body, at->base, crest))
                     : at->base.y;
    return true;
}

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

double rw_climb_rate(const body_measures *body, const pose *at, rw_vec3 velocity)
{
    (void)body;
    (void)at;
    (void)velocity;
    return 0;
}

void rw_assign_roles(const body_measures *body, const pose *from, pose *at)
{
    const double floor = from->stance == STANCE_AIRBORNE ? at->base.y - body->radius : from->footing.y;
    const double limit = floor + body->step_height + STEP_ROUNDING;
    at->support = -1;
    for (int i = 0; i < at->touches.count; i++) {
        touch *t = &at->touches.at[i];
        t->role = ROLE_WALL;
        if (t->normal.y >= body->min_up) {
            if (t->point.y <= limit || is_ramp(body, t)) {
                t->role = ROLE_GROUND;
                t->rest = at->base.y - t->gap / t->normal.y;
            }
        } else if (t->point.y <= limit && t->normal.y > -1e-9 && try_as_tread(body, from, at, limit, t)) {
            t->role = ROLE_TREAD;
        }
        if (t->role != ROLE_WALL && (at->support < 0 || t->rest > at->touches.at[at->support].rest)) {
            at->support = i;
        }
    }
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
