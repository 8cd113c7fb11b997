#include "app.h"
#include "base/unicode.h"
#include "escort.h"
#include "load.h"
#include "outputs.h"
#include "painter.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "screenshot.h"
#include "sim/pacing.h"
#include "surveying.h"

// With --headless, a frame is this many ticks: some milliseconds' worth.
enum { HEADLESS_TICKS = 4096 };

struct app {
    const options *chosen;
    replay script;
    run_outputs outputs;
    load *loading; // null unless a load is under way
    scene *open;   // null before the first model
    escort going;
    errand surveying;
    painter drawing;
    hud panels;
    screen_mode screen;
    char title[MESSAGE_SIZE];
    pacing clock;
    tick_input pending; // from the pointer, for the next tick
    key_set held;       // in the last tick
    double step_seconds;
    bool needs_drawing, was_idle;
    bool is_refused; // the model that was asked for could not be opened, and none has been since
    bool is_over, has_failed, is_cut_short;
};

static bool start_loading(app *self, model_options given)
{
    load_destroy(self->loading);
    self->loading = load_start(self->chosen, given, wants_pictures(self->chosen) ? FOR_DRAWING : FOR_WALKING);
    return self->loading != NULL;
}

app *app_create(const options *chosen)
{
    app *self = calloc(1, sizeof *self);
    if (!self) {
        say("out of memory");
        return NULL;
    }
    self->chosen = chosen;
    self->screen = chosen->fullscreen ? SCREEN_TUTORIAL : SCREEN_WINDOWED;
    report out = {.path = chosen->replay};
    if (chosen->replay && !replay_load(&self->script, &out)) {
        say("%s", out.error);
    } else if (outputs_open(&self->outputs, chosen, !chosen->headless) && start_loading(self, chosen->model)) {
        return self;
    }
    app_destroy(self);
    return NULL;
}

static void leave_scene(app *self)
{
    escort_stop(&self->going);
    drop_survey(&self->surveying, &self->panels, &self->drawing);
    live_plan_clear(&self->panels.plan);
    scene_destroy(self->open);
}

void app_destroy(app *self)
{
    load_destroy(self->loading);
    leave_scene(self);
    outputs_close(&self->outputs);
    replay_free(&self->script);
    free(self);
}

static void set_title(app *self, const char *path)
{
    snprintf(self->title, sizeof self->title, "roomwalk - %.200s", path_base_name(path));
    make_printable(self->title);
}

static void enter(app *self, scene *opened)
{
    outputs_enter(&self->outputs, &opened->visitor, !self->open);
    const bool is_first = !self->open;
    leave_scene(self);
    if (is_first && self->chosen->goal) {
        escort_begin(&self->going, opened, self->chosen->goal);
        self->is_over = self->is_cut_short = self->going.stage == ESCORT_FAILED;
    }
    self->open = opened;
    self->is_refused = false;
    self->clock = (pacing){0};
    set_title(self, opened->path);
    if (!wants_pictures(self->chosen)) {
        geometry_free_attributes(&opened->merged);
    }
}

// Started from the desktop, the window is the only place where the user can learn why.
static void refuse_first_model(app *self)
{
    self->is_refused = true;
    if (self->chosen->headless || self->chosen->replay || errors_go_to_terminal()) {
        self->is_over = true;
    } else {
        set_title(self, load_path(self->loading));
        self->panels.message_seconds = HUGE_VAL;
    }
}

static void follow_load(app *self, const frame_input *input)
{
    char message[MESSAGE_SIZE];
    if (!load_wait(self->loading, 0)) {
        if (load_progress(self->loading, message)) {
            set_title(self, self->open ? self->open->path : load_path(self->loading));
            hud_say(&self->panels, message);
        }
        return;
    }
    scene *opened = load_take(self->loading, message);
    if (opened && input->has_opengl && !painter_load(&self->drawing, opened)) {
        snprintf(message, sizeof message, "the graphics card is out of memory");
        scene_destroy(opened);
        opened = NULL;
    }
    hud_say(&self->panels, message);
    if (opened) {
        enter(self, opened);
    } else if (!self->open) {
        refuse_first_model(self);
    }
    load_destroy(self->loading);
    self->loading = NULL;
}

bool app_await(app *self, double seconds)
{
    if (self->going.stage == ESCORT_PLANNING) {
        return errand_wait(&self->going.planning, seconds);
    }
    return !self->loading || load_wait(self->loading, seconds);
}

static void take_drop(app *self, user_input *user)
{
    if (self->chosen->replay || self->outputs.files[OUTPUT_RECORD]) {
        hud_say(&self->panels, "a replay is of one model, so no other can be opened while recording or replaying");
    } else {
        start_loading(self, model_defaults(user->dropped));
    }
    user->dropped[0] = 0;
}

static picture_request request_of(const app *self, const frame_input *input)
{
    return (picture_request){.size = picture_size(self->screen, input->size),
                             .is_16_bit = self->screen == SCREEN_TUTORIAL,
                             .scale = input->scale,
                             .fov = self->chosen->fov,
                             .share = self->clock.owed / TICK,
                             .pointer = &input->user->pointer.at,
                             .step_seconds = self->step_seconds,
                             .frame_seconds = input->frame_seconds};
}

// Of the last tick, without the status line or the small plan. Says why if it cannot be drawn.
static bool take_screenshot(app *self, const frame_input *input, output *out)
{
    static const double ANY_CUT_SECONDS = 600;
    picture_request request = request_of(self, input);
    request.share = 1;
    request.is_bare = true;
    request.pointer = NULL;
    if (self->panels.shows_plan) {
        live_plan_update(&self->panels.plan, &self->open->visitor, ANY_CUT_SECONDS);
    }
    follow_survey(&self->surveying, self->open, &self->panels, &self->drawing,
                  self->chosen->headless ? ANY_CUT_SECONDS : 0);
    const bool is_drawn = input->has_opengl && painter_draw(&self->drawing, self->open, &self->panels, &request);
    if (is_drawn) {
        write_png(&self->drawing.picture, out);
    }
    return is_drawn;
}

static void save_numbered_screenshot(app *self, const frame_input *input)
{
    char name[SCREENSHOT_NAME_SIZE];
    next_screenshot_name(name);
    output *out = output_open(name);
    const bool is_taken = out && take_screenshot(self, input, out);
    if (!is_taken) {
        output_discard(out);
    }
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message,
             is_taken && output_commit(out) ? "saved %s" : "cannot write %s in the current folder", name);
    hud_say(&self->panels, message);
}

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
        self->pending = (tick_input){0};
    }
    const bool follows_script = self->chosen->replay || self->chosen->headless;
    const key_set pressed = next->keys;
    if (has_key(pressed, KEY_ESC) || replay_next(&self->script, next)) {
        return true;
    }
    if (is_escorting(&self->going) && pressed != 0) {
        escort_stop(&self->going);
    }
    if (is_escorting(&self->going) && escort_input(&self->going, self->open, next)) {
        return true;
    }
    self->is_over = !is_escorting(&self->going) && (follows_script || self->going.stage != ESCORT_NONE);
    return !self->is_over && !is_escorting(&self->going);
}

static bool is_still(const scene *open)
{
    return !open->show.is_playing && player_is_still(&open->visitor);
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
    self->needs_drawing = self->needs_drawing || !is_still(self->open);
    move_parts(self, &asked);
    player_tick(visitor, &asked);
    self->needs_drawing = self->needs_drawing || !is_still(self->open) || asked.speed > 0 || asked.teleports;
    if (!outputs_add_tick(&self->outputs, &next, visitor)) {
        self->is_over = self->is_cut_short = true;
    }
    if (visitor->notice) {
        say("at %.2f s: %s", (double)self->outputs.tick / TICKS_PER_SECOND, visitor->notice);
        hud_say(&self->panels, visitor->notice);
    }
    if (asked.commands != 0) {
        obey(self, &asked, input);
    }
    return true;
}

static void run_ticks(app *self, const frame_input *input, int count)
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

static void walk_live(app *self, const frame_input *input)
{
    const player *visitor = &self->open->visitor;
    hud_take_pointer(&self->panels, &input->user->pointer, picture_size(self->screen, input->size), visitor,
                     &self->pending);
    const int count = pacing_advance(&self->clock, input->now, self->was_idle);
    run_ticks(self, input, count);
    outputs_flush_trace(&self->outputs);
    hud_pass_time(&self->panels, count * TICK);
    self->needs_drawing |= live_plan_update(&self->panels.plan, visitor, 0);
    follow_survey(&self->surveying, self->open, &self->panels, &self->drawing, 0);
    char words[MESSAGE_SIZE];
    if (errand_progress(&self->going.planning, words)) {
        hud_say(&self->panels, words);
    }
}

static bool is_idle(const app *self, const user_input *user)
{
    const tick_input *pointer = &self->pending;
    return self->open && !self->chosen->replay && !self->chosen->headless && !is_escorting(&self->going) &&
           is_still(self->open) && !input_has_keys(user) && pointer->turn == 0 && pointer->tilt == 0 &&
           pointer->speed == 0 && !pointer->teleports;
}

// Returns the picture if it drew one.
static const target *draw_if_needed(app *self, const frame_input *input)
{
    self->needs_drawing |= self->panels.has_changed || input->is_damaged;
    self->panels.has_changed = false;
    if (!self->needs_drawing || !input->is_visible || !self->title[0] || self->is_over) {
        return NULL;
    }
    self->needs_drawing = false;
    const picture_request request = request_of(self, input);
    if (!painter_draw(&self->drawing, self->open, &self->panels, &request)) {
        self->is_over = self->has_failed = true;
        return NULL;
    }
    return &self->drawing.picture;
}

frame_result app_frame(app *self, const frame_input *input)
{
    user_input *user = input->user;
    if (user->dropped[0]) {
        take_drop(self, user);
    }
    if (self->loading) {
        follow_load(self, input);
    }
    if (!self->open) {
        self->is_over |= user->presses[KEY_ESC] > 0;
    } else if (self->chosen->headless) {
        run_ticks(self, input, HEADLESS_TICKS);
    } else {
        walk_live(self, input);
    }
    user->pointer = (pointer_input){.at = user->pointer.at, .dragged_from = user->pointer.at};
    self->was_idle = is_idle(self, user);
    const target *picture = draw_if_needed(self, input);
    const bool is_working =
        self->loading || self->panels.plan.is_cutting || (self->surveying.is_started && !self->surveying.is_done);
    return (frame_result){.is_over = self->is_over,
                          .is_idle = (self->was_idle || !self->open) && !is_working,
                          .awaits_model = self->loading && !self->open,
                          .picture = picture,
                          .title = self->title[0] ? self->title : NULL,
                          .screen = self->screen,
                          .needs_pointer = self->panels.shows_plan};
}

// Returns the exit status.
static int save_outputs(app *self, const frame_input *input)
{
    run_outputs *outputs = &self->outputs;
    // A replay that was cut short has not given the others what was asked for. A live walk is worth keeping as it is.
    for (output_kind kind = OUTPUT_RECORD; self->is_cut_short && self->chosen->headless && kind < OUTPUT_COUNT;
         kind++) {
        if (output_is_sound(outputs->files[kind])) {
            outputs_drop(outputs, kind);
        }
    }
    output *screenshot = outputs->files[OUTPUT_SCREENSHOT];
    const bool is_pictured = !screenshot || take_screenshot(self, input, screenshot);
    if (!is_pictured) {
        outputs_drop(outputs, OUTPUT_SCREENSHOT);
    }
    output *surveyed = outputs->files[OUTPUT_SURVEY];
    const int status = surveyed
                           ? write_survey(self->open, self->chosen, input->has_opengl ? &self->drawing : NULL, surveyed)
                           : EXIT_DONE;
    if (status == EXIT_FAILED) {
        outputs_drop(outputs, OUTPUT_SURVEY);
    }
    return outputs_save(outputs, self->open) && is_pictured ? status : EXIT_FAILED;
}

int app_finish(app *self, const frame_input *input)
{
    const int status = self->open ? save_outputs(self, input) : EXIT_DONE;
    painter_destroy(&self->drawing);
    if (status == EXIT_FAILED || self->has_failed || self->is_refused || self->going.stage == ESCORT_FAILED) {
        return EXIT_FAILED;
    }
    return self->going.stage == ESCORT_NO_ROUTE ? EXIT_FOUND : status;
}
