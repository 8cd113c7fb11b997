#include "player.h"
#include "render/plan.h"

static const double TURN_SPEED = 90; // degrees a second
static const double MAX_PITCH = 89;
static const double RUN_FACTOR = 2;
static const double CROUCHED_SHARE = 0.55;
// After standing up there is this long to let go of the key before lifting off.
enum { LIFT_WAIT_TICKS = 72 };
// The share of the view's lag that is left after a tick: a step is taken up in about a quarter of a second.
static const double LAG_KEPT = 0.9;

static rw_state state_of(const player *self)
{
    return rw_walker_state(self->place->walker);
}

static viewpoint start_of(const level *place)
{
    return (viewpoint){rw_walker_state(place->walker).eye, place->start.yaw,
                       clamped(place->start.pitch, -MAX_PITCH, MAX_PITCH)};
}

player player_begin(const options *chosen, const level *place)
{
    return (player){.chosen = chosen,
                    .place = place,
                    .body = options_body(chosen, place->mode),
                    .speed = chosen->speed,
                    .now = start_of(place),
                    .before = start_of(place)};
}

static bool set_mode(player *self, rw_mode mode)
{
    const rw_settings body = options_body(self->chosen, mode);
    const bool fits = rw_walker_configure(self->place->walker, body) == RW_OK;
    self->body = fits ? body : self->body;
    return fits;
}

static void next_mode(player *self)
{
    const rw_mode mode = self->body.mode;
    if (!set_mode(self, (mode + 1) % 3)) {
        self->notice = "there is no room here for the next mode's body";
        set_mode(self, (mode + 2) % 3);
    }
}

static void teleport(player *self, rw_vec3 eye)
{
    self->has_leapt = rw_walker_place(self->place->walker, feet_below(eye, self->body)) == RW_OK;
    self->notice = self->has_leapt ? NULL : "there is no room for the body there, so it has not moved";
}

static void restart(player *self)
{
    // Where the start's body does not fit here, this one goes to the start first and changes there.
    if (!set_mode(self, self->place->mode)) {
        teleport(self, self->place->start.eye);
        set_mode(self, self->place->mode);
    }
    teleport(self, self->place->start.eye);
    self->now = start_of(self->place);
}

// With nothing to land on, the body would fall and return for ever.
static void stop_endless_fall(player *self, const rw_state *state)
{
    if (state->returned && !state->grounded && floor_under(self->place->world, state->body) == state->body.feet.y) {
        set_mode(self, RW_MODE_FLY);
        self->notice = "there is nothing to stand on here, so flying instead";
    }
}

static double axis_of(key_set keys, key positive, key negative)
{
    return has_key(keys, positive) - has_key(keys, negative);
}

// On the ground, PageUp and PageDown first stand and crouch. Returns what is left for them to lift by.
static double change_posture(player *self, double lift)
{
    self->lift_wait = lift > 0 ? self->lift_wait : 0;
    if (lift == 0 || self->body.mode == RW_MODE_CLASSIC) {
        return lift;
    }
    const rw_state state = state_of(self);
    const bool is_crouched = state.body.height < self->body.height - 1e-9;
    if (lift > 0 ? is_crouched : state.grounded) {
        const double height = state.body.height + lift * self->body.height * TICK;
        rw_walker_set_height(self->place->walker,
                             greater(height, lesser(state.body.height, CROUCHED_SHARE * self->body.height)));
        self->lift_wait = lift > 0 ? LIFT_WAIT_TICKS : 0;
        return 0;
    }
    if (self->lift_wait > 0) {
        self->lift_wait--;
        return 0;
    }
    if (lift > 0 && self->body.mode == RW_MODE_WALK) {
        set_mode(self, RW_MODE_FLY);
    }
    return lift;
}

static rw_intent intent_of(player *self, key_set keys)
{
    const double lift = change_posture(self, axis_of(keys, KEY_PAGE_UP, KEY_PAGE_DOWN));
    const double ahead = clamped(axis_of(keys, KEY_UP, KEY_DOWN) + axis_of(keys, KEY_W, KEY_S), -1, 1);
    const double pitch = self->body.mode == RW_MODE_FLY ? self->now.pitch * RADIANS_PER_DEGREE : 0;
    const rw_vec3 heading = heading_of(self->now.yaw);
    const rw_vec3 forward = v3_raised(v3_scale(heading, cos(pitch)), sin(pitch));
    const rw_vec3 direction =
        v3_along(v3_scale(forward, ahead), v3(-heading.z, 0, heading.x), axis_of(keys, KEY_D, KEY_A));
    const rw_vec3 velocity = v3_raised(v3_unit(direction), self->body.mode == RW_MODE_WALK ? 0 : lift);
    return (rw_intent){v3_scale(velocity, self->speed * (has_key(keys, KEY_SHIFT) ? RUN_FACTOR : 1)),
                       has_key(keys, KEY_SPACE)};
}

static void turn(player *self, const tick_input *input)
{
    const double yaw = self->now.yaw + input->turn + TURN_SPEED * TICK * axis_of(input->keys, KEY_RIGHT, KEY_LEFT);
    const double pitch = self->now.pitch + input->tilt + TURN_SPEED * TICK * axis_of(input->keys, KEY_HOME, KEY_END);
    self->now.yaw = fabs(yaw) < 360 ? yaw : fmod(yaw, 360);
    self->now.pitch = clamped(pitch, -MAX_PITCH, MAX_PITCH);
    self->before.yaw += self->now.yaw - yaw; // so that frames between the two do not spin back a whole turn
}

static void follow_with_view(player *self, const rw_state *start, const rw_state *end)
{
    const bool on_foot = self->body.mode == RW_MODE_WALK && start->grounded && end->grounded;
    const double lag = LAG_KEPT * (self->lag - (on_foot ? end->body.feet.y - start->body.feet.y : 0));
    self->now.eye = end->eye;
    self->lag_before = self->lag;
    self->lag = fabs(lag) < 1e-4 ? 0 : clamped(lag, -self->body.step_height, self->body.step_height);
    if (self->has_leapt) {
        self->before = self->now;
        self->lag = self->lag_before = 0;
    }
}

void player_tick(player *self, const tick_input *input, key_set pressed)
{
    self->before = self->now;
    self->has_leapt = false;
    self->notice = NULL;
    self->speed = input->speed > 0 ? input->speed : self->speed;
    if (has_key(pressed, KEY_TAB)) {
        next_mode(self);
    }
    if (has_key(pressed, KEY_R)) {
        restart(self);
    }
    if (input->teleports) {
        teleport(self, v3_sub(input->destination, self->place->model.origin));
    }
    turn(self, input);
    const rw_intent intent = intent_of(self, input->keys);
    self->move = v3_scale(intent.velocity, TICK);

    const rw_state start = state_of(self);
    rw_walker_step(self->place->walker, intent, TICK);
    const rw_state end = state_of(self);
    self->has_leapt |= end.returned;
    follow_with_view(self, &start, &end);
    stop_endless_fall(self, &end);
}

static double between(double from, double to, double share)
{
    return from + (to - from) * share;
}

camera player_camera(const player *self, double share)
{
    const rw_state state = state_of(self);
    const double above_feet = state.eye.y - state.body.feet.y;
    const double clearance = 0.7 * lesser(self->body.radius, lesser(self->body.eye_depth, above_feet));
    // Smoothing and blending leave the path that the body took, so the way to where they lead is swept as well.
    const rw_vec3 shift = v3_raised(v3_scale(v3_sub(self->before.eye, self->now.eye), 1 - share),
                                    between(self->lag_before, self->lag, share));
    rw_hit hit = {0};
    rw_sweep_sphere(self->place->world, self->now.eye, clearance, shift, &hit);
    const viewpoint view = {v3_along(self->now.eye, shift, hit.fraction),
                            between(self->before.yaw, self->now.yaw, share),
                            between(self->before.pitch, self->now.pitch, share)};
    return (camera){view, self->chosen->fov, clearance};
}

bool player_is_still(const player *self)
{
    return v3_square(v3_sub(self->now.eye, self->before.eye)) == 0 && self->now.yaw == self->before.yaw &&
           self->now.pitch == self->before.pitch && self->lag == 0 && self->lag_before == 0 &&
           v3_square(self->move) == 0 && (self->body.mode != RW_MODE_WALK || state_of(self).grounded);
}
