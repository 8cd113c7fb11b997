#include "guide.h"

// In degrees: the quickest turn in a tick, and how much that may change; and how far off it may face and still set off.
static const double QUICKEST_TURN = 1.25;
static const double TURN_CHANGE = 0.07;
static const double SETTING_OFF = 25;
// Of what is left to turn, in each tick.
static const double TURN_SHARE = 0.05;

// Returns the degrees that were left to turn.
static double face(guide *self, const player *visitor, rw_vec3 towards, tick_input *next)
{
    const rw_vec3 way = v3_horizontal(towards);
    const double left = v3_length(way) < visitor->body.radius / 2
                            ? 0
                            : remainder(angle_of(way.x, -way.z) / RADIANS_PER_DEGREE - visitor->now.yaw, 360);
    const double wanted = fabs(left) < 0.05 ? 0 : clamped(TURN_SHARE * left, -QUICKEST_TURN, QUICKEST_TURN);
    self->turning = clamped(wanted, self->turning - TURN_CHANGE, self->turning + TURN_CHANGE);
    next->turn = self->turning;
    return left;
}

static void move(const player *visitor, rw_intent intent, tick_input *next)
{
    const bool runs = v3_length(intent.velocity) > 1.000001 * visitor->speed;
    const rw_vec3 share = v3_scale(intent.velocity, 1 / (visitor->speed * (runs ? RUN_FACTOR : 1)));
    const rw_vec3 heading = heading_of(visitor->now.yaw + next->turn);
    next->ahead = clamped(v3_dot(share, heading), -1, 1);
    next->right = clamped(v3_dot(share, v3(-heading.z, 0, heading.x)), -1, 1);
    next->keys |= (runs ? KEY_BIT(KEY_SHIFT) : 0) | (intent.jump ? KEY_BIT(KEY_SPACE) : 0);
}

rw_route_stage guide_input(guide *self, const player *visitor, tick_input *next)
{
    const rw_state state = rw_walker_state(visitor->walker);
    *next = (tick_input){0};
    if (!self->has_set_off) {
        rw_vec3 points[2] = {state.body.feet, state.body.feet};
        rw_route_points(self->route, points, 2);
        self->has_set_off = fabs(face(self, visitor, v3_sub(points[1], state.body.feet), next)) < SETTING_OFF;
        return RW_ROUTE_UNDER_WAY;
    }
    const rw_steering asked = rw_route_steer(self->route, state);
    face(self, visitor, v3_sub(asked.ahead, state.body.feet), next);
    move(visitor, asked.intent, next);
    if (state.grounded && fabs(asked.height - state.body.height) > 1e-6) {
        next->keys |= KEY_BIT(asked.height > state.body.height ? KEY_PAGE_UP : KEY_PAGE_DOWN);
    }
    return asked.stage;
}

void guide_stop(guide *self)
{
    rw_route_destroy(self->route);
    *self = (guide){0};
}
