#include "app_state.h"
#include "page.h"
#include "platform/files.h"
#include "platform/task.h"
#include "screenshot.h"
#include "surveying.h"
#include "view_options.h"

// With --headless, a frame is this many ticks: some milliseconds' worth.
enum { HEADLESS_TICKS = 4096 };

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
    } else if ((!chosen->outputs[OUTPUT_PAGE] || page_read_blank(&self->blank_page)) &&
               outputs_open(&self->outputs, chosen, !chosen->headless) && start_loading(self, &chosen->model, false)) {
        return self;
    }
    app_destroy(self);
    return NULL;
}

void app_destroy(app *self)
{
    load_destroy(self->loading);
    stop_background(self);
    hud_leave_scene(&self->panels);
    scene_destroy(self->open);
    outputs_close(&self->outputs);
    replay_free(&self->script);
    file_free(self->blank_page);
    free(self);
}

bool app_await(app *self, double seconds)
{
    if (self->going.stage == ESCORT_PLANNING) {
        return errand_wait(&self->going.planning, seconds);
    }
    return !self->loading || load_wait(self->loading, seconds);
}

// On a phone that is held upright, the usual angle from top to bottom would show a slit of the room.
static double field_of_view(const app *self, const frame_input *input)
{
    static const double WIDEST = 100;
    const pixel_size size = picture_size(self->screen, input->size);
    const double fov = self->chosen->fov;
    if (!input->is_in_page || size.width >= size.height) {
        return fov;
    }
    const double across =
        2 * angle_of(tangent_of(fov / 2 * RADIANS_PER_DEGREE) * size.height, size.width) / RADIANS_PER_DEGREE;
    return greater(fov, lesser(across, WIDEST));
}

// The help fills 640 by 480 at the usual size. A smaller picture has smaller text, down to what can still be read. On a
// phone, reading matters more than the help.
static double text_zoom(const app *self, const frame_input *input)
{
    const pixel_size size = picture_size(self->screen, input->size);
    const double smallest = input->is_in_page && self->screen != SCREEN_TUTORIAL ? 0.9 * input->scale : 0.75;
    return lesser(input->scale, greater(lesser(size.width / 640.0, size.height / 480.0), smallest));
}

static picture_request request_of(const app *self, const frame_input *input)
{
    return (picture_request){.size = picture_size(self->screen, input->size),
                             .is_16_bit = self->screen == SCREEN_TUTORIAL,
                             .zoom = text_zoom(self, input),
                             .fov = field_of_view(self, input),
                             .share = self->clock.owed / TICK,
                             .pointer = &input->user->pointer,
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
        live_plan_update(&self->panels.plan, self->open, ANY_CUT_SECONDS);
    }
    follow_survey(&self->surveying, self->open, &self->panels, &self->drawing,
                  self->chosen->headless ? ANY_CUT_SECONDS : 0);
    const bool is_drawn = input->has_opengl && painter_draw(&self->drawing, self->open, &self->panels, &request);
    if (is_drawn) {
        shell_line view = {0};
        write_view_options(self->chosen, &self->given, self->open, &view);
        write_png(&self->drawing.picture, view.words, out);
    }
    return is_drawn;
}

void save_numbered_screenshot(app *self, const frame_input *input)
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

// From the window's units to pixels of the picture.
static rw_vec2 point_in_picture(const app *self, const frame_input *input, rw_vec2 at)
{
    const pixel_size picture = picture_size(self->screen, input->size);
    const pixel_area shown = fit_picture(picture, input->size);
    const double zoom = picture.width / greater(shown.width, 1);
    return (rw_vec2){(at.x * input->density - shown.x) * zoom, (at.y * input->density - shown.y) * zoom};
}

static void take_input(app *self, const frame_input *input)
{
    pointer_input *pointer = &input->user->pointer;
    const rw_vec2 at = input->user->mouse.at;
    if (input->density > 0) {
        pointer->at = point_in_picture(self, input, at);
        pointer->dragged_from =
            point_in_picture(self, input, (rw_vec2){at.x - pointer->drag.x, at.y - pointer->drag.y});
    }
    const hud_setting setting = {self->open,
                                 picture_size(self->screen, input->size),
                                 field_of_view(self, input),
                                 self->chosen->replay != NULL,
                                 !input->is_in_page,
                                 &self->drawing.list};
    wishes asked = {.next = self->pending};
    hud_take_input(&self->panels, input->user, &setting, &asked);
    self->pending = asked.next;
    self->copied = (shell_line){0};
    if (asked.copies_view) {
        write_view_options(self->chosen, &self->given, self->open, &self->copied);
        hud_say(&self->panels, self->copied.is_cut
                                   ? "copied the options for this view, but not all that is hidden fits in them"
                               : input->is_in_page ? "copied a link to this view"
                                                   : "copied the options that bring back this view");
    }
    if (asked.has_destination) {
        escort_begin_or_jump(&self->going, &asked.chosen);
    }
}

static void walk_live(app *self, const frame_input *input)
{
    const int count = pacing_advance(&self->clock, input->now, self->was_idle);
    run_ticks(self, input, count);
    outputs_flush_trace(&self->outputs);
    if (self->has_failed) {
        return;
    }
    hud_pass_time(&self->panels, count * TICK);
    // Where it would hold that up, the plan waits for the first picture.
    if (TASKS_RUN_ASIDE || self->drawing.picture.drawn != 0) {
        self->needs_drawing |= live_plan_update(&self->panels.plan, self->open, 0);
    }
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
           scene_is_still(self->open) && !input_has_keys(user) && pointer->turn == 0 && pointer->tilt == 0 &&
           pointer->speed == 0 && !has_event(pointer);
}

// It stays true for a moment, so that the light does not come and go between two moves of the mouse.
static bool is_moving(app *self, double now)
{
    static const double SETTLE_SECONDS = 0.2;
    if (!self->open || !self->drawing.view || !model_view_hurries(self->drawing.view)) {
        return false;
    }
    const viewpoint view = self->open->visitor.now;
    const viewpoint before = self->drawn_from;
    if (v3_distance(view.eye, before.eye) > 0 || view.yaw != before.yaw || view.pitch != before.pitch ||
        !scene_is_still(self->open)) {
        self->settles_at = now + SETTLE_SECONDS;
    }
    self->drawn_from = view;
    return now < self->settles_at;
}

// Returns the picture if it drew one.
static const target *draw_if_needed(app *self, const frame_input *input)
{
    picture_request request = request_of(self, input);
    request.is_moving = is_moving(self, input->now);
    self->needs_drawing |= self->panels.has_changed || input->is_damaged || (self->is_unsettled && !request.is_moving);
    self->is_unsettled = request.is_moving;
    self->panels.has_changed = false;
    if (!self->needs_drawing || !input->is_visible || !self->title[0] || self->is_over) {
        return NULL;
    }
    self->needs_drawing = false;
    if (!painter_draw(&self->drawing, self->open, &self->panels, &request)) {
        self->is_over = self->has_failed = true;
        return NULL;
    }
    return &self->drawing.picture;
}

frame_result app_frame(app *self, const frame_input *input)
{
    user_input *user = input->user;
    follow_files(self, input);
    take_input(self, input);
    if (!self->open) {
        self->is_over |= user->presses[KEY_ESC] > 0;
    } else if (self->chosen->headless) {
        run_ticks(self, input, HEADLESS_TICKS);
    } else {
        walk_live(self, input);
    }
    if (self->has_failed) {
        return (frame_result){.is_over = true, .screen = self->screen};
    }
    user->pointer = (pointer_input){
        .is_captured = user->pointer.is_captured, .at = user->pointer.at, .dragged_from = user->pointer.at};
    self->was_idle = is_idle(self, user);
    const target *picture = draw_if_needed(self, input);
    const bool is_working = self->loading || self->is_unsettled || self->panels.plan.is_cutting ||
                            (self->surveying.is_started && !self->surveying.is_done);
    return (frame_result){.is_over = self->is_over,
                          .is_idle = (self->was_idle || !self->open) && !is_working,
                          .awaits_model = self->loading && !self->open,
                          .picture = picture,
                          .title = self->title[0] ? self->title : NULL,
                          .screen = self->screen,
                          .needs_pointer = self->panels.shows_plan,
                          .shows_list = self->panels.going.is_open,
                          .message = self->panels.message,
                          .copied = self->copied.words[0] ? self->copied.words : NULL};
}

static bool write_page(app *self)
{
    shell_line view = {0};
    model_options given = self->given;
    given.units = (reading){0}; // the parcel has them
    write_viewpoint_options(self->chosen, &given, self->open, &view);
    const bool is_changed =
        self->open->hidden.elements.count + self->chosen->hidden.count + self->chosen->passable.count > 0 ||
        self->given.units.scale > 0 || knows_up(self->given.units);
    const bool is_written = page_write(self->blank_page, self->open, given.files.count > 0 || is_changed, &view,
                                       self->outputs.files[OUTPUT_PAGE]);
    if (!is_written) {
        outputs_drop(&self->outputs, OUTPUT_PAGE);
    }
    return is_written;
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
    const bool is_paged = !outputs->files[OUTPUT_PAGE] || write_page(self);
    return outputs_save(outputs, self->open) && is_pictured && is_paged ? status : EXIT_FAILED;
}

bool app_write_view(const app *self, shell_line *line)
{
    if (self->open) {
        write_view_options(self->chosen, &self->given, self->open, line);
    }
    return self->open != NULL;
}

int app_finish(app *self, const frame_input *input)
{
    const int status = self->open && self->open->visitor.walker ? save_outputs(self, input) : EXIT_DONE;
    painter_destroy(&self->drawing);
    if (status == EXIT_FAILED || self->has_failed || self->is_refused || self->going.stage == ESCORT_FAILED) {
        return EXIT_FAILED;
    }
    return self->going.stage == ESCORT_NO_ROUTE ? EXIT_FOUND : status;
}
