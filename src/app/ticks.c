// Runs the ticks: where each one's input comes from, and what it sets off.
#include "app_state.h"
#include "platform/clock.h"

static void toggle_screen(app *self, screen_mode mode)
{
    self->screen = self->screen == mode ? SCREEN_WINDOWED : mode;
}

static void obey(app *self, const actions *asked, const frame_input *input)
{
    hud_obey(&self->panels, asked);
    if (asks_for(asked, COMMAND_TUTORIAL_SCREEN)) {
        toggle_screen(self, SCREEN_TUTORIAL);
    }
    if (asks_for(asked, COMMAND_DESKTOP_SCREEN) && !self->chosen->headless) {
        toggle_screen(self, SCREEN_DESKTOP);
    }
    if (asks_for(asked, COMMAND_SCREENSHOT) && !self->chosen->headless) {
        save_numbered_screenshot(self, input);
    }
}

// False if there is to be no tick. The replay comes first, and during it the user can only quit. Then comes the route,
// from which any key takes over.
static bool next_input(app *self, user_input *user, tick_input *next)
{
    *next = (tick_input){0};
    // A key that ends an idle wait was not held during it.
    if (!self->was_idle) {
        *next = self->pending;
        next->keys = input_next_keys(user);
        next->right = user->stick.x;
        next->ahead = user->stick.y;
        self->pending = (tick_input){0};
    }
    const bool follows_script = self->chosen->replay || self->chosen->headless;
    const key_set pressed = next->keys;
    if (has_key(pressed, KEY_ESC) || replay_next(&self->script, next)) {
        return true;
    }
    if (is_escorting(&self->going) && (pressed != 0 || next->right != 0 || next->ahead != 0 || has_event(next))) {
        escort_stop(&self->going);
    }
    const bool is_led = is_escorting(&self->going) && escort_input(&self->going, self->open, next);
    if (self->going.message[0]) {
        hud_say(&self->panels, self->going.message);
        self->going.message[0] = 0;
    }
    if (is_led) {
        return true;
    }
    self->is_over = !is_escorting(&self->going) && (follows_script || self->going.stage != ESCORT_NONE);
    return !self->is_over && !is_escorting(&self->going);
}

static void move_parts(app *self, const actions *asked)
{
    scene *open = self->open;
    const bool toggles = asks_for(asked, COMMAND_TOGGLE_PLAYING);
    if (toggles || open->show.is_playing) {
        live_plan_leave_world(&self->panels.plan);
        task_finish(&self->surveying.job);
    }
    if (toggles && open->show.joints.count == 0) {
        hud_say(&self->panels, NOTHING_TO_PLAY);
    } else if (toggles) {
        playback_toggle(&open->show, &open->source, open->colliders);
    }
    if (toggles && !open->show.is_playing) {
        live_plan_forget(&self->panels.plan);
    }
    playback_tick(&open->show, &open->source, open->colliders);
}

// False if there was none.
static bool tick(app *self, const frame_input *input)
{
    tick_input next;
    if (!next_input(self, input->user, &next)) {
        return false;
    }
    const actions asked = actions_of(&next, self->held);
    self->held = next.keys;
    self->is_over |= asks_for(&asked, COMMAND_QUIT);
    if (self->is_over) {
        return false;
    }
    player *visitor = &self->open->visitor;
    self->needs_drawing = self->needs_drawing || !scene_is_still(self->open);
    if (next.hides || next.shows_all) {
        change_hidden(self, &next);
    }
    if (self->is_over) {
        return false;
    }
    move_parts(self, &asked);
    player_tick(visitor, &asked);
    door_play_tick(&self->open->swings, &self->open->doors, visitor->now.eye);
    self->needs_drawing = self->needs_drawing || !scene_is_still(self->open) || asked.speed > 0 || asked.teleports;
    if (!outputs_add_tick(&self->outputs, &next, visitor)) {
        self->is_over = self->is_cut_short = true;
    }
    if (visitor->notice) {
        say("at %.2f s: %s", (double)self->outputs.tick / TICKS_PER_SECOND, visitor->notice);
        hud_say(&self->panels, visitor->notice);
        visitor->notice = NULL;
    }
    if (asked.commands != 0) {
        obey(self, &asked, input);
    }
    return true;
}

void run_ticks(app *self, const frame_input *input, int count)
{
    const double started = seconds_now();
    int done = 0;
    while (done < count && !self->is_over && tick(self, input)) {
        done++;
    }
    if (done > 0) {
        self->step_seconds = (seconds_now() - started) / done;
    }
}
