// Turns a path through the graph into a route, by walking it at the real pace. From wherever it stands, the walker
// makes straight for the furthest node that it can, and takes a link as it was found only where there is no such node.
#include "route.h"

#include <stdlib.h>

enum { MAX_BANNED = 24 };
// In radii: how far a short cut keeps from walls, if the nodes that it leaves out do.
static const double ELBOW_ROOM = 0.6;

typedef struct {
    const rw_reach *reach;
    rw_route *route;
    rw_walker walker, trial;
    bool is_out_of_memory;
} rehearsal;

static void keep_trial(rehearsal *self, leg move, bool is_crouched)
{
    rw_route *route = self->route;
    route_leg *legs = rw_grow(route->legs, route->count, &route->capacity, sizeof *legs);
    self->is_out_of_memory |= !legs;
    if (legs) {
        route->legs = legs;
        legs[route->count++] =
            (route_leg){move, v3_raised(self->trial.safe.base, -self->trial.settings.radius), is_crouched};
    }
    rw_scout_copy(&self->walker, &self->trial);
}

// The trial walker makes the leg from where the real one stands. False if it cannot take that height there.
static bool try_leg(rehearsal *self, leg move, bool is_crouched, leg_outcome *outcome)
{
    const rw_reach_settings *settings = &self->reach->settings;
    const double height = is_crouched ? settings->crouched_height : settings->body.height;
    const double length = height - 2 * settings->body.radius;
    rw_scout_copy(&self->trial, &self->walker);
    if (self->trial.body.length != length) {
        rw_walker_set_height(&self->trial, height);
    }
    if (self->trial.body.length < length - PLANE_ROUNDING) {
        return false;
    }
    *outcome = rw_scout_go(&self->trial, move, pace_of(settings, move.kind), self->reach->lowest);
    return self->trial.safe.stance != STANCE_AIRBORNE;
}

static int posture_count(const rehearsal *self)
{
    return self->reach->settings.crouched_height < self->reach->settings.body.height ? 2 : 1;
}

static bool is_at(const rehearsal *self, const rw_walker *walker, rw_vec3 base)
{
    return distance_in_plan(walker->safe.base, base) < self->reach->spacing / 20 &&
           fabs(walker->safe.base.y - base.y) < self->reach->spacing / 2;
}

static bool walk_to(rehearsal *self, rw_vec3 base)
{
    leg_outcome outcome;
    bool is_there = distance_in_plan(self->walker.safe.base, base) < ARRIVED;
    for (int posture = 0; !is_there && posture < posture_count(self); posture++) {
        if (try_leg(self, (leg){base, LEG_WALK}, posture == 1, &outcome) && is_at(self, &self->trial, base)) {
            keep_trial(self, (leg){base, LEG_WALK}, posture == 1);
            is_there = true;
        }
    }
    return is_at(self, &self->walker, base);
}

typedef struct {
    size_t count;
    double length;
    pose at;
} checkpoint;

static checkpoint checkpoint_of(const rehearsal *self)
{
    return (checkpoint){self->route->count, self->walker.body.length, self->walker.safe};
}

static void go_back(rehearsal *self, const checkpoint *before)
{
    self->route->count = before->count;
    self->walker.body.length = before->length;
    self->walker.safe = before->at;
    self->walker.base = before->at.base;
}

static bool take_link(rehearsal *self, const link *taken)
{
    const rw_vec3 goal = self->reach->nodes[taken->to].at.base;
    if (taken->first.kind == LEG_WALK && walk_to(self, goal)) {
        return true;
    }
    const checkpoint before = checkpoint_of(self);
    for (int posture = 0; posture < posture_count(self); posture++) {
        leg_outcome outcome;
        if (try_leg(self, taken->first, posture == 1, &outcome)) {
            keep_trial(self, taken->first, posture == 1);
            if (walk_to(self, goal)) {
                return true;
            }
            go_back(self, &before);
        }
    }
    return false;
}

// Whether a body that is `margin` wider has room to go between two places, above the steps.
static bool has_room(const rehearsal *self, rw_vec3 from, rw_vec3 to, double margin)
{
    const body_measures *body = &self->walker.body;
    const double lift = lesser(body->step_height, body->length / 2) + margin;
    const shape wide = {v3_raised(from, lift), greater(body->length - 2 * lift, 0), body->radius + margin};
    return !shape_sweep(body, wide, v3_sub(to, from)).blocked;
}

static bool try_short_cut(rehearsal *self, rw_vec3 to, bool is_crouched)
{
    const rw_vec3 from = self->walker.safe.base;
    double margin = ELBOW_ROOM * self->walker.body.radius;
    // The room that it must keep is the least that either end has.
    for (int halvings = 0; halvings < 3 && !(has_room(self, from, from, margin) && has_room(self, to, to, margin));
         halvings++) {
        margin = halvings < 2 ? margin / 2 : 0;
    }
    leg_outcome outcome;
    return has_room(self, from, to, margin) && try_leg(self, (leg){to, LEG_WALK}, is_crouched, &outcome) &&
           is_at(self, &self->trial, to) && outcome.straight > distance_in_plan(from, to) - self->reach->spacing / 2;
}

// How many of these places one straight walk passes; it makes that walk. It doubles the count, and then closes in.
static size_t take_short_cut(rehearsal *self, const rw_vec3 *places, size_t count, bool is_crouched)
{
    size_t good = 0;
    size_t bad = count + 1;
    size_t last_tried = 0;
    while (bad - good > 1 && count > 1) {
        last_tried = bad > count ? (size_t)lesser(2 * (double)good + 2, (double)count) : (good + bad) / 2;
        if (try_short_cut(self, places[last_tried - 1], is_crouched)) {
            good = last_tried;
        } else {
            bad = last_tried;
        }
    }
    if (good > 0 && (good == last_tried || try_short_cut(self, places[good - 1], is_crouched))) {
        keep_trial(self, (leg){places[good - 1], LEG_WALK}, is_crouched);
    }
    return good;
}

// How many of these places have no room to stand, and the first that has.
static size_t count_low(const rehearsal *self, const rw_vec3 *places, size_t count)
{
    const rw_settings *body = &self->reach->settings.body;
    size_t low = 0;
    for (bool fits = false; low < count && !fits; low++) {
        const shape standing = {places[low], body->height - 2 * body->radius, body->radius};
        fits = !shape_sweep(&self->walker.body, standing, v3(0, 0, 0)).blocked && low > 0;
    }
    return low;
}

// The jumps of the graph go only eight ways, and from few places. This one goes straight for a place beyond them, from
// as near as the body can walk.
static bool jump_straight(rehearsal *self, rw_vec3 goal)
{
    const checkpoint before = checkpoint_of(self);
    leg_outcome outcome = {.firm = stand_of(&self->walker)};
    try_leg(self, (leg){goal, LEG_WALK}, false, &outcome);
    const double run_up = lesser(outcome.straight, distance_in_plan(outcome.firm.base, before.at.base));
    const rw_vec3 way = v3_unit(v3_horizontal(v3_sub(goal, before.at.base)));
    const leg legs[] = {{v3_along(before.at.base, way, greater(run_up - self->walker.body.stride, 0)), LEG_WALK},
                        {goal, LEG_JUMP}};
    bool is_made = true;
    for (size_t i = 0; is_made && i < 2; i++) {
        is_made = try_leg(self, legs[i], false, &outcome);
        keep_trial(self, legs[i], false);
    }
    if (is_made && try_short_cut(self, goal, false)) {
        keep_trial(self, (leg){goal, LEG_WALK}, false);
        return true;
    }
    go_back(self, &before);
    return false;
}

// How many places are reached from link `first` on before the next jump or drop, which `first` itself may be.
static size_t count_stretch(const rehearsal *self, link_path path, size_t first)
{
    size_t end = first + 1;
    while (end < path.count && self->reach->links[path.links[end]].first.kind == LEG_WALK) {
        end++;
    }
    return end - first + (end == path.count ? 1 : 0);
}

// `places` has one for each link, and the goal. Returns the link that failed, or NO_LINK.
static uint32_t rehearse(rehearsal *self, link_path path, const rw_vec3 *places)
{
    const link *links = self->reach->links;
    for (size_t done = 0; done < path.count;) {
        const link *next = &links[path.links[done]];
        const bool is_walk = next->first.kind == LEG_WALK;
        const size_t count = count_stretch(self, path, done);
        const size_t flight = is_walk ? done + count : done;
        size_t passed = 0;
        if (flight < path.count && links[path.links[flight]].first.kind == LEG_JUMP) {
            const size_t end = flight + count_stretch(self, path, flight);
            passed = jump_straight(self, places[end - 1]) ? end - done : 0;
        }
        for (int posture = 0; is_walk && passed == 0 && posture < posture_count(self); posture++) {
            passed = take_short_cut(self, places + done, posture == 0 ? count : count_low(self, places + done, count),
                                    posture == 1);
        }
        if (passed == 0 && !take_link(self, next)) {
            return path.links[done];
        }
        done += passed > 0 ? passed : 1;
    }
    return NO_LINK;
}

typedef struct {
    stand start;
    uint32_t first, last; // the nodes that they are joined to
    rw_vec3 goal;         // a base
} route_ends;

// Sets `failed` if a link is to blame.
static rw_status try_path(rehearsal *self, const route_ends *ends, link_path banned, uint32_t *failed)
{
    const rw_reach *reach = self->reach;
    link_path path;
    rw_status status = rw_find_path(reach, ends->first, ends->last, banned, &path);
    rw_vec3 *places = status == RW_OK ? malloc((path.count + 1) * sizeof *places) : NULL;
    for (size_t i = 0; places && i <= path.count; i++) {
        places[i] = i < path.count ? reach->nodes[reach->links[path.links[i]].to].at.base : ends->goal;
    }
    if (places) {
        self->route->count = 0;
        self->walker.body.length = reach->settings.crouched_height - 2 * reach->settings.body.radius;
        rw_scout_stand(&self->walker, &ends->start);
        rw_walker_set_height(&self->walker, reach->settings.body.height);
        const bool needs_first = path.count == 0 || !try_short_cut(self, places[0], false);
        const bool has_begun = !needs_first || walk_to(self, reach->nodes[ends->first].at.base);
        *failed = has_begun ? rehearse(self, path, places) : NO_LINK;
        status = has_begun && *failed == NO_LINK && walk_to(self, ends->goal) ? RW_OK : RW_NO_ROUTE;
    }
    const bool is_out_of_memory = self->is_out_of_memory || (status == RW_OK && !places);
    free(places);
    free(path.links);
    return is_out_of_memory ? RW_OUT_OF_MEMORY : status;
}

static rw_status plan(rehearsal *self, rw_vec3 from, rw_vec3 to, double tolerance)
{
    const rw_reach *reach = self->reach;
    rw_scout_begin(&self->walker, reach->world, reach->settings.body, reach->settings.crouched_height);
    rw_scout_begin(&self->trial, reach->world, reach->settings.body, reach->settings.crouched_height);
    route_ends ends = {.first = rw_walk_from_nearby(reach, &self->trial, from, reach->spacing / 20)};
    ends.start = stand_of(&self->trial);
    ends.last = rw_walk_from_nearby(reach, &self->trial, to, tolerance);
    ends.goal = self->trial.safe.base;
    self->route->start = v3_raised(ends.start.base, -reach->settings.body.radius);
    uint32_t banned[MAX_BANNED + 1];
    rw_status status = RW_NO_ROUTE;
    for (size_t count = 0; ends.first != RW_NO_SPOT && ends.last != RW_NO_SPOT && count <= MAX_BANNED; count++) {
        banned[count] = NO_LINK;
        status = try_path(self, &ends, (link_path){banned, count}, &banned[count]);
        if (banned[count] == NO_LINK) {
            break;
        }
    }
    return status;
}

rw_status rw_route_create(const rw_reach *reach, rw_vec3 from, rw_vec3 to, double tolerance, rw_route **route)
{
    if (!v3_within(from, MAX_REACH) || !v3_within(to, MAX_REACH) || !within(tolerance, 0, MAX_REACH)) {
        return RW_BAD_NUMBER;
    }
    rw_route *made = malloc(sizeof *made);
    if (!made) {
        return RW_OUT_OF_MEMORY;
    }
    *made = (rw_route){.settings = reach->settings};
    const rw_status status = plan(&(rehearsal){.reach = reach, .route = made}, from, to, tolerance);
    if (status == RW_OK) {
        *route = made;
    } else {
        rw_route_destroy(made);
    }
    return status;
}
