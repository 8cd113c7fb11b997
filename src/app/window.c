#include "window.h"
#include "controls.h"
#include "screenshot.h"

#include <unistd.h>

// While nothing changes, the loop wakes only this often, to look for signals and to keep count of the ticks.
static const double IDLE_SECONDS = 0.1;
static const double MESSAGE_SECONDS = 7;
static const double DEGREES_PER_PIXEL = 0.15;
static const double WHEEL_FACTOR = 1.25;

typedef struct {
    run *walk;
    display screen;
    controls user;
    painter art;
    level_load load;
    bool is_loading, is_shown, is_over, has_failed;
    tick_input pending; // from the mouse, for the next tick
    char message[MESSAGE_SIZE];
    double message_until;
    double last_time, last_gap, owed; // `owed` is the time that no tick has covered yet
    double refresh_seconds, next_frame;
    double step_seconds, frame_seconds;
} session;

static void show_message(session *s, const char *words)
{
    snprintf(s->message, sizeof s->message, "%s", words);
    s->message_until = seconds_now() + MESSAGE_SECONDS;
    s->user.needs_drawing = true;
}

static void stop(session *s, bool has_failed)
{
    s->is_over = true;
    s->has_failed |= has_failed;
}

static void toggle_screen(session *s, screen_mode mode)
{
    display_toggle(&s->screen, mode);
    s->refresh_seconds = display_refresh_seconds(&s->screen);
    s->user.needs_drawing = true;
}

static void show_window(session *s, const char *path)
{
    char title[MESSAGE_SIZE];
    snprintf(title, sizeof title, "roomwalk - %.200s", file_base_name(path));
    make_printable(title);
    glfwSetWindowTitle(s->screen.window, title);
    if (!s->is_shown) {
        s->is_shown = true;
        glfwShowWindow(s->screen.window);
        if (s->walk->chosen->fullscreen) {
            toggle_screen(s, SCREEN_TUTORIAL);
        }
    }
}

static void start_loading(session *s, model_options model)
{
    level_load_start(&s->load, s->walk->chosen, model, true);
    s->is_loading = true;
}

static void follow_load(session *s)
{
    char words[MESSAGE_SIZE];
    if (!level_load_wait(&s->load, s->walk->place ? 0 : 0.03)) {
        if (level_load_progress(&s->load, words)) {
            show_window(s, s->walk->place ? s->walk->place->path : s->load.news.path);
            show_message(s, words);
        }
        return;
    }
    s->is_loading = false;
    level *place = level_load_take(&s->load);
    if (place && painter_load(&s->art, place)) {
        run_enter(s->walk, place);
        show_window(s, place->path);
        show_message(s, s->load.news.note);
        s->last_time = seconds_now();
        return;
    }
    level_destroy(place);
    show_message(s, place ? "the graphics card is out of memory" : s->load.news.error);
    if (!s->walk->place) {
        stop(s, true);
    }
}

static void take_drop(session *s)
{
    const options *chosen = s->walk->chosen;
    if (chosen->replay || chosen->outputs[OUTPUT_RECORD]) {
        show_message(s, "a replay is of one model, so no other can be opened while recording or replaying");
    } else {
        start_loading(s, model_defaults(s->user.dropped));
    }
    s->user.dropped[0] = 0;
}

static void take_plan_pointer(session *s)
{
    controls *user = &s->user;
    live_plan *plan = &s->art.plan;
    controls_capture(user, false);
    const pixel_size size = display_picture_size(&s->screen);
    const rw_vec2 pointer = display_pointer(&s->screen, user->pointer);
    const rw_vec2 before =
        display_pointer(&s->screen, (rw_vec2){user->pointer.x - user->drag.x, user->pointer.y - user->drag.y});
    live_plan_move(plan, size, before, pointer, user->wheel * log2(WHEEL_FACTOR));
    if (user->has_clicked) {
        const rw_vec2 point = plan_point_at(live_plan_window(plan, size), pointer);
        const char *obstacle = live_plan_visit(plan, &s->walk->self, point, &s->pending.destination);
        s->pending.teleports = !obstacle;
        show_message(s, obstacle ? obstacle : "");
    }
    user->needs_drawing |= user->has_moved || user->wheel != 0;
}

static void take_pointer(session *s)
{
    controls *user = &s->user;
    if (has_key(s->walk->switched, KEY_M)) {
        take_plan_pointer(s);
    } else {
        s->pending.turn += user->drag.x * DEGREES_PER_PIXEL;
        s->pending.tilt -= user->drag.y * DEGREES_PER_PIXEL;
        if (user->wheel != 0) {
            const double speed = s->pending.speed > 0 ? s->pending.speed : s->walk->self.speed;
            s->pending.speed = clamped(speed * pow(WHEEL_FACTOR, user->wheel), 0.01, MAX_SPEED);
        }
    }
    user->drag = (rw_vec2){0, 0};
    user->wheel = 0;
    user->has_clicked = user->has_moved = false;
}

static frame_request request_of(const session *s, const rw_vec2 *pointer)
{
    return (frame_request){.size = display_picture_size(&s->screen),
                           .is_16_bit = s->screen.mode == SCREEN_TUTORIAL,
                           .scale = display_scale(&s->screen),
                           .share = s->owed / TICK,
                           .message = s->message[0] ? s->message : NULL,
                           .pointer = pointer,
                           .step_seconds = s->step_seconds,
                           .frame_seconds = s->frame_seconds};
}

static void save_picture(session *s)
{
    char path[32];
    int number = 0;
    do {
        snprintf(path, sizeof path, "roomwalk-%03d.png", ++number);
    } while (access(path, F_OK) == 0);
    output out;
    const frame_request request = request_of(s, NULL);
    const bool saved =
        output_open(&out, path) && screenshot_take(&s->art, s->walk, request, &out) && output_commit(&out);
    char words[MESSAGE_SIZE];
    snprintf(words, sizeof words, saved ? "saved %s" : "cannot write %s in the current folder", path);
    show_message(s, words);
}

static void act_on_window_keys(session *s, key_set pressed)
{
    if (has_key(pressed, KEY_ENTER)) {
        toggle_screen(s, SCREEN_TUTORIAL);
    }
    if (has_key(pressed, KEY_F11)) {
        toggle_screen(s, SCREEN_DESKTOP);
    }
    if (has_key(pressed, KEY_F12)) {
        save_picture(s);
    }
    if (has_key(pressed, KEY_M)) {
        show_message(s, "");
        s->art.plan.zoom = 0;
        s->art.plan.pan = (rw_vec2){0, 0};
    }
}

static void tick(session *s, bool was_idle)
{
    run *walk = s->walk;
    tick_input input = {0};
    if (!was_idle) {
        input = s->pending;
        input.keys = controls_next_keys(&s->user);
        s->pending = (tick_input){0};
    }
    if (has_key(input.keys, KEY_ESC) || (walk->chosen->replay && !replay_next(&walk->script, &input)) ||
        has_key(input.keys, KEY_ESC)) {
        stop(s, false);
        return;
    }
    const bool was_still = player_is_still(&walk->self);
    const double started = seconds_now();
    if (!run_tick(walk, input)) {
        stop(s, true);
    }
    s->step_seconds = seconds_now() - started;
    s->user.needs_drawing |=
        !was_still || !player_is_still(&walk->self) || walk->pressed || input.speed > 0 || input.teleports;
    if (walk->self.notice) {
        show_message(s, walk->self.notice);
    }
    act_on_window_keys(s, walk->pressed);
}

static bool is_idle(const session *s)
{
    const tick_input *mouse = &s->pending;
    return s->walk->place && !s->walk->chosen->replay && player_is_still(&s->walk->self) &&
           !controls_have_keys(&s->user) && mouse->turn == 0 && mouse->tilt == 0 && mouse->speed == 0 &&
           !mouse->teleports;
}

// Time that passed while idle gets no input: a key that ends the wait was not held during it.
static void run_ticks(session *s, bool was_idle)
{
    // One long gap is a stall, and is skipped. Several in a row are the frame rate, and count.
    const double now = seconds_now();
    const double gap = now - s->last_time;
    s->owed += lesser(gap, was_idle ? 2 * IDLE_SECONDS : clamped(2 * s->last_gap, 0.1, 1));
    s->last_time = now;
    s->last_gap = was_idle ? 0 : gap;
    while (s->owed >= TICK && !s->is_over) {
        s->owed -= TICK;
        tick(s, was_idle);
    }
    if (s->walk->outputs[OUTPUT_TRACE].file) {
        fflush(s->walk->outputs[OUTPUT_TRACE].file);
    }
}

static void draw(session *s)
{
    const double started = seconds_now();
    const rw_vec2 pointer = display_pointer(&s->screen, s->user.pointer);
    const frame_request request = request_of(s, &pointer);
    s->user.needs_drawing = false;
    if (!painter_draw(&s->art, s->walk, &request)) {
        stop(s, true);
        return;
    }
    target_show(&s->art.picture, display_size(&s->screen));
    glfwSwapBuffers(s->screen.window);
    s->frame_seconds = seconds_now() - started;
}

// Not every driver makes a swap wait for the display, so the loop keeps to its rate by the clock.
static void wait_for_events(session *s, bool was_idle)
{
    if (was_idle && !s->user.needs_drawing && !s->is_loading && !s->art.plan.is_cutting) {
        glfwWaitEventsTimeout(IDLE_SECONDS);
    }
    const double left = s->next_frame - seconds_now();
    if (left > 0) {
        usleep((useconds_t)(left * 1e6));
    }
    s->next_frame = greater(s->next_frame, seconds_now() - s->refresh_seconds / 4) + s->refresh_seconds;
    glfwPollEvents();
}

static void turn_of_loop(session *s)
{
    const bool was_idle = is_idle(s);
    wait_for_events(s, was_idle);
    if (s->user.dropped[0] && !s->is_loading) {
        take_drop(s);
    }
    if (s->is_loading) {
        follow_load(s);
    }
    if (s->walk->place) {
        take_pointer(s);
        run_ticks(s, was_idle);
        s->user.needs_drawing |= live_plan_update(&s->art.plan, &s->walk->self, 0);
    } else if (s->user.presses[KEY_ESC] > 0) {
        stop(s, false);
    }
    if (s->message[0] && seconds_now() > s->message_until) {
        show_message(s, "");
    }
    if (s->user.needs_drawing && s->is_shown && !s->is_over && !glfwGetWindowAttrib(s->screen.window, GLFW_ICONIFIED)) {
        draw(s);
    }
}

int run_window(run *walk)
{
    // A load that is stopped is left running until the process ends, so this must outlive the call.
    static session s;
    s.walk = walk;
    start_loading(&s, walk->chosen->model);
    if (!display_open(&s.screen, walk->chosen->size)) {
        display_close(&s.screen);
        // What is wrong with the model is worth knowing too, if it shows at once.
        if (level_load_wait(&s.load, 0.1)) {
            level_destroy(level_load_take(&s.load));
        }
        return EXIT_FAILED;
    }
    controls_attach(&s.user, s.screen.window);
    s.refresh_seconds = display_refresh_seconds(&s.screen);
    while (!s.is_over && !stop_requested() && !glfwWindowShouldClose(s.screen.window)) {
        turn_of_loop(&s);
    }
    output *screenshot = &walk->outputs[OUTPUT_SCREENSHOT];
    s.has_failed |= walk->place && screenshot->file && !screenshot_take(&s.art, walk, request_of(&s, NULL), screenshot);
    painter_destroy(&s.art);
    display_close(&s.screen);
    s.has_failed |= walk->place && !run_save(walk);
    return s.has_failed ? EXIT_FAILED : EXIT_DONE;
}
