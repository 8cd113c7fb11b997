// From each node where a walk fell short, a running jump that way is sketched with a few sweeps. A jump can be stopped
// in the air, so all the floor that it passes over is within reach. Where that floor is new, the scout really jumps.
#include "explorer.h"

enum { MAX_RETRIES = 3, MAX_SLICES = 400 };

typedef struct {
    uint32_t from;
    rw_vec3 way;
    bool seeks_return; // it wants any floor from which there is a way back
    bool has_linked, has_leaked;
    rw_vec3 last_floor; // the last place that had a floor under it
} jump;

// One jump between two islands serves all the nodes near it.
static bool is_bridged(const explorer *self, uint32_t from, uint32_t island)
{
    const rw_reach *reach = self->reach;
    for (const bridge *old = self->bridges; old < self->bridges + RECENT_BRIDGES; old++) {
        const node *start = &reach->nodes[old->from];
        if (old->to_island == island && start->island == reach->nodes[from].island && start->island != island &&
            v3_distance(start->at.base, reach->nodes[from].at.base) < 5 * reach->spacing) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const explorer *self, const jump *made, rw_vec3 base)
{
    const rw_reach *reach = self->reach;
    const rw_vec3 feet = v3_raised(base, -reach->settings.body.radius);
    const uint32_t there =
        rw_reach_nearest(reach, feet, reach->spacing, reach->settings.body.step_height + reach->spacing / 4);
    if (there == RW_NO_SPOT || made->has_linked) {
        return there == RW_NO_SPOT;
    }
    if (made->seeks_return) {
        return reach->spots[there].returns;
    }
    const uint32_t island = reach->nodes[there].island;
    return island != reach->nodes[made->from].island && !is_bridged(self, made->from, island);
}

// At the real pace, just as a route will.
static void really_jump(explorer *self, jump *made, rw_vec3 aim)
{
    rw_reach *reach = self->reach;
    const leg flight = {aim, LEG_JUMP};
    rw_scout_stand(&self->scout, &reach->nodes[made->from].at);
    rw_scout_go(&self->scout, flight, (pace){reach->settings.jumping_speed, reach->settings.tick}, reach->lowest);
    const uint32_t to =
        self->scout.safe.stance == STANCE_AIRBORNE ? RW_NO_SPOT : rw_link_scout(self, made->from, flight);
    if (to != RW_NO_SPOT && reach->nodes[to].island != reach->nodes[made->from].island) {
        self->bridges[self->bridge_count++ % RECENT_BRIDGES] = (bridge){made->from, reach->nodes[to].island};
        made->has_linked = true;
    }
    rw_explore_walks(self);
}

// Looks at the floor under a place in the air.
static void try_stopping(explorer *self, jump *made, rw_vec3 base)
{
    rw_reach *reach = self->reach;
    const body_measures *body = &self->scout.body;
    const double depth = greater(base.y - reach->lowest, 0);
    const rw_hit below = body_sweep(body, base, v3(0, -depth, 0));
    if (below.blocked) {
        made->last_floor = v3_raised(base, -below.fraction * depth);
        // Over an edge it would slip off, unless it goes a little further.
        if (below.contact.normal.y >= body->min_up && is_wanted(self, made, made->last_floor)) {
            const bool is_on_edge = v3_dot(below.contact.normal, made->way) < -0.1;
            really_jump(self, made, v3_along(base, made->way, is_on_edge ? body->radius : 0));
        }
    } else if (!made->has_leaked) {
        rw_add_brink(reach, (rw_brink){v3_raised(made->last_floor, -reach->settings.body.radius), made->way, HUGE_VAL});
        made->has_leaked = true;
    }
}

// In slices of a square each, up or down and then across. It starts a little high, as the round foot gets over an edge
// that is above its lowest point. False if a wall lets it get nowhere.
static bool try_jump(explorer *self, uint32_t from, rw_vec3 way, bool seeks_return)
{
    const rw_reach *reach = self->reach;
    const body_measures *body = &self->scout.body;
    const double seconds = lesser(reach->spacing / reach->settings.jumping_speed, 0.1);
    const rw_vec3 across = v3_scale(way, reach->settings.jumping_speed * seconds);
    rw_vec3 base = reach->nodes[from].at.base;
    jump made = {.from = from, .way = way, .seeks_return = seeks_return, .last_floor = base};
    double speed = reach->settings.body.jump_speed;
    double bonus = body->radius * (1 - body->min_up);
    for (int slice = 0; slice < MAX_SLICES && base.y > reach->lowest && reach->status == RW_OK; slice++) {
        const double rise = (speed - reach->settings.body.gravity * seconds / 2) * seconds + bonus;
        const rw_hit upright = body_sweep(body, base, v3(0, rise, 0));
        base.y += upright.fraction * rise;
        speed = upright.blocked ? 0 : speed - reach->settings.body.gravity * seconds;
        bonus = 0;
        const double share = upright.blocked && rise < 0 ? 0 : body_sweep(body, base, across).fraction;
        base = v3_along(base, across, share);
        if (share > 0.05) {
            try_stopping(self, &made, base);
        } else if (rise < 0) {
            break;
        }
    }
    return distance_in_plan(base, reach->nodes[from].at.base) > 2 * reach->spacing;
}

static void jump_from(explorer *self, uint32_t from)
{
    const unsigned shut = self->reach->nodes[from].shut_ways;
    unsigned open = 0;
    for (int way = 0; way < WAYS; way += 2) {
        open |= (shut >> way & 1) && try_jump(self, from, STEPS[way], false) ? 1u << way : 0;
    }
    for (int way = 1; way < WAYS; way += 2) {
        if ((shut >> way & 1) || (open >> (way - 1) & 1) || (open >> (way + 1) % WAYS & 1)) {
            try_jump(self, from, v3_unit(STEPS[way]), false);
        }
    }
}

// A place seems to be a trap. That is worth being sure of, so its edge tries twice as many ways.
static bool seek_returns(explorer *self)
{
    rw_reach *reach = self->reach;
    const size_t links = reach->link_count;
    for (uint32_t from = 0, count = (uint32_t)reach->count; from < count && rw_may_explore(self); from++) {
        const bool is_at_edge = !reach->spots[from].returns && reach->nodes[from].shut_ways != 0;
        for (int way = 0; is_at_edge && way < 2 * WAYS; way++) {
            const rw_vec3 between = v3_add(v3_unit(STEPS[way / 2]), v3_unit(STEPS[(way + 1) / 2 % WAYS]));
            try_jump(self, from, v3_unit(between), true);
        }
    }
    return reach->link_count > links;
}

void rw_explore_jumps(explorer *self)
{
    rw_reach *reach = self->reach;
    uint32_t jumped = 0;
    for (int retry = 0; retry <= MAX_RETRIES && (retry == 0 || seek_returns(self)); retry++) {
        for (; jumped < reach->count && rw_may_explore(self); jumped++) {
            jump_from(self, jumped);
        }
        rw_explore_ways_back(self);
    }
}
