#include "player.h"
#include "analysis/floor.h"
#include "base/list.h"

static const double TURN_SPEED = 90; // degrees a second
static const double MAX_PITCH = 89;
// After standing up there is this long to let go of the key before lifting off.
enum { LIFT_WAIT_TICKS = 72 };
// The share of the view's lag that is left after a tick: a step is taken up in about a quarter of a second.
static const double LAG_KEPT = 0.9;
// Too small to see, so the view can come to rest.
static const double LEAST_LAG = 1e-4;
// Of the eye's distance from the body's surface. The rest lets the smoothed view stray from the eye.
static const double CLEARANCE_SHARE = 0.7;

static rw_state state_of(const player *self)
{
    return rw_walker_state(self->walker);
}

static viewpoint view_at_start(const player *self)
{
    const viewpoint given = self->start.view;
    return (viewpoint){state_of(self).eye, fmod(given.yaw, 360), clamped(given.pitch, -MAX_PITCH, MAX_PITCH)};
}

rw_status player_create(player_start start, player *made)
{
    *made = (player){
        .start = start, .asked = start.body, .body = body_settings(start.body, start.mode), .speed = start.speed};
    const rw_status status =
        rw_walker_create(start.world, made->body, feet_below(start.view.eye, made->body), &made->walker);
    if (status == RW_OK) {
        made->now = made->before = view_at_start(made);
    }
    return status;
}

void player_destroy(player *self)
{
    rw_walker_destroy(self->walker);
    self->walker = NULL;
}

static bool set_mode(player *self, rw_mode mode)
{
    const rw_settings body = body_settings(self->asked, mode);
    const bool fits = rw_walker_configure(self->walker, body) == RW_OK;
    if (fits) {
        self->body = body;
    }
    return fits;
}

static void next_mode(player *self)
{
    const rw_mode mode = self->body.mode;
    if (!set_mode(self, (mode + 1) % MODE_COUNT)) {
        self->notice = "there is no room here for the next mode's body";
        set_mode(self, (mode + 2) % MODE_COUNT);
    }
}

static void next_body(player *self)
{
    const rw_state before = state_of(self);
    const body_kind old = self->asked.kind;
    do {
        self->asked.kind = (self->asked.kind + 1) % BODY_COUNT;
    } while (self->asked.kind != old && !set_mode(self, self->body.mode));
    if (self->asked.kind != (old + 1) % BODY_COUNT) {
        self->notice = "there is no room here for the next body";
    }
    // The new body has kept the eye's height, where it is the feet that should stay.
    const rw_vec3 feet = state_of(self).body.feet;
    rw_hit drop;
    if (before.grounded && rw_sweep_capsule(self->start.world, state_of(self).body,
                                            v3(0, before.body.feet.y - feet.y, 0), &drop) == RW_OK) {
        rw_walker_place(self->walker, v3_raised(feet, drop.fraction * (before.body.feet.y - feet.y)));
    }
}

static void teleport(player *self, rw_vec3 eye)
{
    self->has_leapt = rw_walker_place(self->walker, feet_below(eye, self->body)) == RW_OK;
    if (!self->has_leapt) {
        self->notice = "there is no room for the body there, so it has not moved";
    }
}

void player_teleport(player *self, rw_vec3 eye)
{
    teleport(self, eye);
    self->now.eye = state_of(self).eye;
    self->before = self->now;
}

rw_status player_enter(player *self, const rw_world *world, rw_state before, rw_vec3 refuge)
{
    self->start.world = world;
    // A body that is crouched may fit only so.
    rw_settings crouched = self->body;
    crouched.height = before.body.height;
    rw_status status = rw_walker_create(world, crouched, before.body.feet, &self->walker);
    if (status == RW_OK && crouched.height != self->body.height) {
        status = rw_walker_configure(self->walker, self->body);
    }
    const rw_vec3 others[] = {refuge, self->start.view.eye};
    for (size_t i = 0; status != RW_OK && i < COUNT_OF(others); i++) {
        player_destroy(self);
        status = rw_walker_create(world, self->body, feet_below(others[i], self->body), &self->walker);
    }
    // The body that it started with is known to fit at the start.
    if (status != RW_OK) {
        self->asked = self->start.body;
        self->body = body_settings(self->asked, self->start.mode);
        self->notice = "there is no room for that body, so the first is back at the start";
        status = rw_walker_create(world, self->body, feet_below(self->start.view.eye, self->body), &self->walker);
    }
    if (status == RW_OK) {
        if (!before.grounded) {
            rw_walker_set_vertical_speed(self->walker, before.vertical_speed);
        }
        self->now.eye = state_of(self).eye;
        self->before = self->now;
    }
    return status;
}

rw_status player_take_over(player *self, const player *old)
{
    rw_state state = state_of(old);
    state.body.feet = v3_add(state.body.feet, v3_sub(old->start.origin, self->start.origin));
    self->asked = old->asked;
    self->asked.is_in_quake_map = self->start.body.is_in_quake_map;
    self->body = body_settings(self->asked, old->body.mode);
    self->speed = old->speed;
    self->now = old->now;
    player_destroy(self);
    return player_enter(self, self->start.world, state, self->start.view.eye);
}

static void restart(player *self)
{
    // Where the start's body does not fit here, this one goes to the start first and changes there.
    if (!set_mode(self, self->start.mode)) {
        teleport(self, self->start.view.eye);
        set_mode(self, self->start.mode);
    }
    teleport(self, self->start.view.eye);
    self->now = view_at_start(self);
}

// With nothing to land on, the body would fall and return for ever.
static void stop_endless_fall(player *self, const rw_state *state)
{
    if (state->returned && !state->grounded && !floor_under(self->start.world, state->body, &(rw_vec3){0})) {
        set_mode(self, RW_MODE_FLY);
        self->notice = "there is nothing to stand on here, so flying instead";
    }
}

// On the ground, PageUp and PageDown first stand and crouch. Returns what is left for them to lift by.
static double change_posture(player *self, double lift)
{
    if (lift <= 0) {
        self->lift_wait = 0;
    }
    if (lift == 0 || self->body.mode == RW_MODE_CLASSIC) {
        return lift;
    }
    const rw_state state = state_of(self);
    const bool is_crouched = state.body.height < self->body.height - 1e-9;
    if (lift > 0 ? is_crouched : state.grounded && !self->body.has_wheels) {
        const double height = state.body.height + lift * self->body.height * TICK;
        rw_walker_set_height(self->walker,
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

static rw_intent intent_of(player *self, const actions *asked)
{
    const double lift = change_posture(self, asked->lift);
    const rw_vec3 heading = heading_of(self->now.yaw);
    const rw_vec3 forward = direction_of(self->now.yaw, self->body.mode == RW_MODE_FLY ? self->now.pitch : 0);
    const rw_vec3 direction = v3_along(v3_scale(forward, asked->ahead), v3(-heading.z, 0, heading.x), asked->right);
    const rw_vec3 velocity = v3_raised(asked->is_analogue && v3_square(direction) < 1 ? direction : v3_unit(direction),
                                       self->body.mode == RW_MODE_WALK ? 0 : lift);
    return (rw_intent){v3_scale(velocity, asked->runs ? RUN_FACTOR * self->speed : self->speed),
                       asked->jumps && !self->body.has_wheels};
}

static void turn_right(player *self, double degrees)
{
    const double yaw = self->now.yaw + degrees;
    self->now.yaw = fabs(yaw) < 360 ? yaw : fmod(yaw, 360);
    self->before.yaw += self->now.yaw - yaw; // so that frames between the two do not spin back a whole turn
}

static void turn(player *self, const actions *asked)
{
    turn_right(self, asked->look_turn);
    turn_right(self, TURN_SPEED * TICK * asked->turn);
    self->now.pitch =
        clamped(self->now.pitch + asked->look_tilt + TURN_SPEED * TICK * asked->tilt, -MAX_PITCH, MAX_PITCH);
}

// The view takes up a step smoothly, but keeps pace with a lift.
static void follow_with_view(player *self, const rw_state *start, const rw_state *end)
{
    const bool on_foot = self->body.mode == RW_MODE_WALK && start->grounded && end->grounded && end->ground.part == 0;
    const double lag = LAG_KEPT * (self->lag - (on_foot ? end->body.feet.y - start->body.feet.y : 0));
    self->now.eye = end->eye;
    self->lag_before = self->lag;
    self->lag = fabs(lag) < LEAST_LAG ? 0 : clamped(lag, -self->body.step_height, self->body.step_height);
    if (self->has_leapt) {
        self->before = self->now;
        self->lag = self->lag_before = 0;
    }
}

void player_tick(player *self, const actions *asked)
{
    self->before = self->now;
    self->has_leapt = false;
    if (asked->speed > 0) {
        self->speed = asked->speed;
    }
    if (asks_for(asked, COMMAND_NEXT_MODE)) {
        next_mode(self);
    }
    if (asks_for(asked, COMMAND_NEXT_BODY)) {
        next_body(self);
    }
    if (asks_for(asked, COMMAND_RESTART)) {
        restart(self);
    }
    if (asked->teleports) {
        teleport(self, v3_sub(asked->destination, self->start.origin));
    }
    turn(self, asked);
    const rw_intent intent = intent_of(self, asked);
    self->move = v3_scale(intent.velocity, TICK);

    const rw_state start = state_of(self);
    rw_walker_step(self->walker, intent, TICK);
    const rw_state end = state_of(self);
    self->has_leapt |= end.returned;
    turn_right(self, -end.turn);
    if (end.crushed && !start.crushed) {
        self->notice = "crushed: a moving part has left no room for the body";
    }
    follow_with_view(self, &start, &end);
    stop_endless_fall(self, &end);
}

static double between(double from, double to, double share)
{
    return from + (to - from) * share;
}

player_view player_view_at(const player *self, double share)
{
    const rw_state state = state_of(self);
    const double above_feet = state.eye.y - state.body.feet.y;
    const double clearance = CLEARANCE_SHARE * lesser(self->body.radius, lesser(self->body.eye_depth, above_feet));
    // Smoothing and blending leave the path that the body took, so the way to where they lead is swept as well.
    const rw_vec3 shift = v3_raised(v3_scale(v3_sub(self->before.eye, self->now.eye), 1 - share),
                                    between(self->lag_before, self->lag, share));
    rw_hit hit = {0};
    rw_sweep_sphere(self->start.world, self->now.eye, clearance, shift, &hit);
    const viewpoint view = {v3_along(self->now.eye, shift, hit.fraction),
                            between(self->before.yaw, self->now.yaw, share),
                            between(self->before.pitch, self->now.pitch, share)};
    return (player_view){view, clearance};
}

rw_vec3 player_floor(const player *self)
{
    rw_vec3 floor;
    floor_under(self->start.world, state_of(self).body, &floor);
    return floor;
}

bool player_is_still(const player *self)
{
    return v3_square(v3_sub(self->now.eye, self->before.eye)) == 0 && self->now.yaw == self->before.yaw &&
           self->now.pitch == self->before.pitch && self->lag == 0 && self->lag_before == 0 &&
           v3_square(self->move) == 0 && (self->body.mode != RW_MODE_WALK || state_of(self).grounded);
}
