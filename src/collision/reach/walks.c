// From each node the scout walks to the middle of the squares round it, and where it gets to is a node. A wall turns it
// aside, and so leads it into any doorway that it fits, however the grid lies. Only where it is hemmed in on both sides
// are nodes put closer together.
#include "explorer.h"

// Of the spacing: how near walls must be to hem the body in, and how close together nodes then lie.
static const double TIGHT = 0.25;
enum { MAX_IN_SQUARE = 12 };

bool rw_may_explore(explorer *self)
{
    enum { EFFORT_BETWEEN_CALLS = 512 };
    rw_reach *reach = self->reach;
    rw_progress *progress = reach->settings.progress;
    if (progress && self->effort++ % EFFORT_BETWEEN_CALLS == 0 && !progress(reach->settings.context, reach->area)) {
        reach->status = RW_STOPPED;
    }
    return reach->status == RW_OK;
}

static bool is_hemmed_in(const explorer *self)
{
    static const double OPPOSED = -0.2;
    const body_measures *body = &self->scout.body;
    const double margin = TIGHT * self->reach->spacing;
    // On wheels, from just above the floor; on foot, from above the steps.
    const double lift = lesser(body->step_height, body->length) + margin;
    const shape fat = {v3_raised(self->scout.safe.base, lift), greater(body->length - lift - margin, 0),
                       body->radius + margin};
    touch_set near;
    world_view view = body->view;
    view.nearby = NULL; // they were gathered for a slimmer body
    view_touches(&view, &fat, (ground_search){.min_up = NO_GROUND}, &near);
    for (int i = 0; i < near.count; i++) {
        for (int k = 0; k < i; k++) {
            if (v3_dot(v3_horizontal(near.at[i].normal), near.at[k].normal) < OPPOSED) {
                return true;
            }
        }
    }
    return false;
}

// Of those on the floor at `base` in its square: the one in the middle, or else the nearest. Also counts them.
static uint32_t best_in_square(const rw_reach *reach, rw_vec3 base, bool prefers_middle, int *count)
{
    uint32_t best = RW_NO_SPOT;
    double least = HUGE_VAL;
    *count = 0;
    for (uint32_t i = RW_NO_SPOT; (i = rw_next_in_square(reach, base, i)) != RW_NO_SPOT;) {
        const node *other = &reach->nodes[i];
        const double apart = fabs(other->at.base.y - base.y);
        const double distance =
            prefers_middle && other->is_centred ? apart - MAX_REACH : v3_distance(other->at.base, base);
        *count += apart <= floor_thickness(reach) ? 1 : 0;
        if (apart <= floor_thickness(reach) && distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static bool is_same_place(const rw_reach *reach, rw_vec3 a, rw_vec3 b)
{
    return distance_in_plan(a, b) < ARRIVED && fabs(a.y - b.y) < TIGHT * reach->spacing;
}

// The scout is left wherever it got to.
static bool walks_to(explorer *self, rw_vec3 base)
{
    rw_scout_go(&self->scout, (leg){base, LEG_WALK}, exploring_pace(&self->scout, 1), self->reach->lowest);
    return self->scout.safe.stance != STANCE_AIRBORNE && distance_in_plan(self->scout.safe.base, base) < ARRIVED;
}

static uint32_t add_node(explorer *self, const stand *at, uint32_t from)
{
    rw_reach *reach = self->reach;
    const bool is_in_range = distance_in_plan(at->base, reach->nodes[0].at.base) <= reach->settings.range;
    return is_in_range ? rw_add_node(reach, at, from) : RW_NO_SPOT;
}

// The node for where the scout stands: one that it can walk to from there, or a new one.
static uint32_t node_for_scout(explorer *self, uint32_t from)
{
    const rw_reach *reach = self->reach;
    const stand here = stand_of(&self->scout);
    const rw_vec3 middle = square_centre(reach, here.base);
    const bool is_centred = distance_in_plan(here.base, middle) < ARRIVED;
    const bool is_tight = !is_centred && is_hemmed_in(self);
    int count = 0;
    const uint32_t old = best_in_square(reach, here.base, !is_tight, &count);
    if (old != RW_NO_SPOT) {
        const rw_vec3 there = reach->nodes[old].at.base;
        const bool is_near = v3_distance(there, here.base) < TIGHT * reach->spacing;
        const bool serves = !is_centred && (!is_tight || is_near);
        if (is_same_place(reach, there, here.base) ||
            (serves &&
             (old == from || (walks_to(self, there) && is_same_place(reach, there, self->scout.safe.base))))) {
            return old;
        }
        const rw_vec3 nearest = reach->nodes[best_in_square(reach, here.base, false, &count)].at.base;
        if (count >= MAX_IN_SQUARE ||
            (!is_centred && v3_distance(nearest, here.base) < TIGHT * TIGHT * reach->spacing)) {
            return RW_NO_SPOT;
        }
    } else if (!is_centred && !is_tight && walks_to(self, middle)) {
        const stand centred = stand_of(&self->scout);
        const uint32_t known = best_in_square(reach, centred.base, true, &count);
        const bool is_old = known != RW_NO_SPOT && is_same_place(reach, reach->nodes[known].at.base, centred.base);
        return is_old ? known : add_node(self, &centred, from);
    }
    return add_node(self, &here, from);
}

uint32_t rw_link_scout(explorer *self, uint32_t from, leg first)
{
    rw_reach *reach = self->reach;
    const size_t count = reach->count;
    const uint32_t to = node_for_scout(self, from);
    if (to == count && first.kind != LEG_WALK) {
        reach->nodes[to].island = to;
    }
    rw_add_link(reach, from, first, to);
    return to;
}

static bool is_level(const pose *at)
{
    return at->stance == STANCE_STANDING && at->touches.at[at->support].normal.y > 1 - PLANE_ROUNDING;
}

// With level ground at both ends and nothing between, the walk need not be made to know that it can be, either way: a
// round foot bridges any hole that fits between two nodes.
static bool link_on_level(explorer *self, uint32_t from, int way, rw_vec3 aim)
{
    rw_reach *reach = self->reach;
    const body_measures *body = &self->scout.body;
    const pose *at = &self->scout.safe;
    const double bridged = 2 * body->radius * body->min_up * body->max_rise;
    if (body->has_wheels || bridged < reach->spacing || !reach->nodes[from].is_centred || !is_level(at) ||
        body_sweep(body, at->base, v3_horizontal(v3_sub(aim, at->base))).blocked) {
        return false;
    }
    const rw_vec3 base = {aim.x, at->base.y, aim.z};
    touch_set there;
    body_touches(body, base, 0, &there);
    if (there.count != 1 || there.at[0].normal.y < 1 - PLANE_ROUNDING || there.deepest < -CLEAR_SLACK) {
        return false;
    }
    uint32_t to = best_in_square(reach, base, true, &(int){0});
    if (to == RW_NO_SPOT || !is_same_place(reach, reach->nodes[to].at.base, base)) {
        to = add_node(self, &(stand){base, there.at[0].point, there.at[0].normal, STANCE_STANDING}, from);
    }
    if (to != RW_NO_SPOT) {
        rw_add_link(reach, from, (leg){aim, LEG_WALK}, to);
        rw_add_link(reach, to, (leg){reach->nodes[from].at.base, LEG_WALK}, from);
        reach->nodes[to].level_sides |= (uint8_t)(1u << (way ^ 4));
    }
    return true;
}

// The scout has just left the ground.
static void follow_drop(explorer *self, uint32_t from, rw_vec3 aim, const stand *firm)
{
    rw_reach *reach = self->reach;
    rw_walker *scout = &self->scout;
    const double radius = scout->body.radius;
    const rw_vec3 outward = v3_unit(v3_horizontal(v3_sub(aim, reach->nodes[from].at.base)));
    const double floor = firm->base.y - radius;
    const double allowed = greater(reach->settings.max_drop, scout->body.step_height) + STEP_ROUNDING;
    // A long fall is clear of the edge by then, and one sweep tells how it ends.
    const bool has_landed = rw_scout_settle(scout, firm->base.y - scout->body.step_height - 2 * radius);
    const double depth = greater(scout->safe.base.y - reach->lowest, 0);
    const rw_hit below =
        has_landed ? (rw_hit){.blocked = true} : body_sweep(&scout->body, scout->safe.base, v3(0, -depth, 0));
    double fall = below.blocked ? floor - (scout->safe.base.y - radius - below.fraction * depth) : HUGE_VAL;
    if (below.blocked && fall <= allowed) {
        // Again at the real pace, just as a route will, since that decides how far out it lands.
        const leg drop = {aim, LEG_DROP};
        rw_scout_stand(scout, &reach->nodes[from].at);
        rw_scout_go(scout, drop, (pace){reach->settings.speed, reach->settings.tick}, reach->lowest);
        if (scout->safe.stance != STANCE_AIRBORNE && firm->base.y - scout->safe.base.y <= allowed) {
            rw_link_scout(self, from, drop);
        } else if (scout->safe.stance == STANCE_AIRBORNE) {
            fall = HUGE_VAL;
        }
    }
    if (fall > scout->body.step_height + STEP_ROUNDING) {
        rw_add_brink(reach, (rw_brink){v3_raised(firm->base, -scout->settings.radius), outward, fall});
    }
}

// Returns how far the way is clear, and sets `has_arrived`.
static double try_walk(explorer *self, uint32_t from, rw_vec3 aim, bool *has_arrived)
{
    rw_walker *scout = &self->scout;
    const rw_vec3 start = scout->safe.base;
    const leg_outcome outcome = rw_scout_go(scout, (leg){aim, LEG_WALK}, exploring_pace(scout, 1), self->reach->lowest);
    *has_arrived = outcome.has_arrived;
    if (outcome.has_flown) {
        follow_drop(self, from, aim, &outcome.firm);
        rw_scout_stand(scout, &outcome.firm);
        aim = outcome.firm.base;
    }
    if (distance_in_plan(scout->safe.base, start) > TIGHT * self->reach->spacing / 2) {
        rw_link_scout(self, from, (leg){aim, LEG_WALK});
    }
    return outcome.straight;
}

// Wheels stop at a brink, so a body on foot goes on to see how deep it is.
static void look_over_brink(explorer *self, uint32_t from, rw_vec3 aim)
{
    rw_walker *scout = &self->scout;
    rw_scout_stand(scout, &self->reach->nodes[from].at);
    rw_scout_go(scout, (leg){aim, LEG_WALK}, exploring_pace(scout, 1), self->reach->lowest);
    const stand edge = stand_of(scout);
    const rw_vec3 outward = v3_unit(v3_horizontal(v3_sub(aim, self->reach->nodes[from].at.base)));
    const rw_vec3 over = v3_scale(outward, 1.1 * scout->body.radius);
    const double depth = greater(edge.base.y - self->reach->lowest, 0);
    const rw_vec3 lifted = v3_raised(edge.base, scout->body.step_height);
    if (!body_sweep(&scout->body, lifted, over).blocked) {
        const rw_hit below = body_sweep(&scout->body, v3_add(lifted, over), v3(0, -depth, 0));
        const double fall = below.blocked ? edge.base.y - scout->body.radius - below.contact.point.y : HUGE_VAL;
        if (fall > scout->body.step_height + STEP_ROUNDING) {
            rw_add_brink(self->reach, (rw_brink){v3_raised(edge.base, -scout->settings.radius), outward, fall});
        }
    }
}

// Returns how far the floor goes on that way, for the node's area: up to the next node's share of it.
static double walk_one_way(explorer *self, uint32_t from, int way, rw_vec3 aim, const pose *start)
{
    rw_reach *reach = self->reach;
    pose_copy(&self->scout.safe, start);
    self->scout.speeds = (fall_speeds){0};
    self->scout.futile_move = v3(0, 0, 0);
    const bool is_side = way % 2 == 0;
    if (is_side && ((reach->nodes[from].level_sides >> way & 1) || link_on_level(self, from, way, aim))) {
        return reach->spacing / 2;
    }
    bool has_arrived = false;
    const double clear = try_walk(self, from, aim, &has_arrived);
    if (has_arrived) {
        return reach->spacing / 2;
    }
    reach->nodes[from].shut_ways |= (uint8_t)(1u << way);
    if (is_side && self->scout.body.has_wheels) {
        look_over_brink(self, from, aim);
    }
    return clear;
}

static void walk_from(explorer *self, uint32_t from)
{
    rw_reach *reach = self->reach;
    const stand here = reach->nodes[from].at;
    const bool is_centred = reach->nodes[from].is_centred;
    rw_scout_stand(&self->scout, &here);
    pose start;
    pose_copy(&start, &self->scout.safe);
    const bool is_tight = !is_centred && is_hemmed_in(self);
    const rw_vec3 middle = square_centre(reach, here.base);
    double extent = 0;
    for (int way = 0; way < WAYS; way += 2) {
        extent += walk_one_way(self, from, way, v3_along(middle, STEPS[way], reach->spacing), &start);
    }
    for (int way = 1; way < WAYS; way += 2) {
        const unsigned beside = 1u << (way - 1) | 1u << (way + 1) % WAYS;
        if (is_tight || (reach->nodes[from].shut_ways & beside) == beside) {
            walk_one_way(self, from, way, v3_along(is_tight ? here.base : middle, STEPS[way], reach->spacing), &start);
        }
    }
    // On an edge, a hole may lie between the lines of the grid.
    const touch *ground = ground_of(&start);
    if (ground && ground->role == ROLE_GROUND && ground->normal.y * ground->normal.y < (double)ground->level - 0.05) {
        pose_copy(&self->scout.safe, &start);
        try_walk(self, from, v3_along(here.base, v3_unit(v3_horizontal(ground->normal)), reach->spacing), &(bool){0});
    }
    // Each side adds or takes a strip, which is right on average at any angle.
    reach->spots[from].area = is_centred ? greater(extent - reach->spacing, 0) * reach->spacing : 0;
    reach->area += reach->spots[from].area;
}

void rw_explore_walks(explorer *self)
{
    while (self->walked < self->reach->count && rw_may_explore(self)) {
        walk_from(self, self->walked++);
    }
}

void rw_explore_ways_back(explorer *self)
{
    rw_reach *reach = self->reach;
    rw_mark_returns(reach);
    for (uint32_t i = 1; i < reach->count && reach->status == RW_OK; i++) {
        const uint32_t before = reach->spots[i].from;
        const rw_vec3 there = reach->nodes[before].at.base;
        if (!reach->spots[i].returns && !(reach->nodes[i].is_centred && reach->nodes[before].is_centred)) {
            rw_scout_stand(&self->scout, &reach->nodes[i].at);
            if (walks_to(self, there) && is_same_place(reach, there, self->scout.safe.base)) {
                rw_add_link(reach, i, (leg){there, LEG_WALK}, before);
            }
        }
    }
    rw_mark_returns(reach);
}
