#include "browser.h"
#include "headless.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/host.h"

// A worker's memory goes with it, so nothing here is freed.
static struct {
    char *line, *view;
    options chosen, resumed;
    app *program;
    user_input user;
    double frame_seconds;
} end;

static void tell_progress(int percent)
{
    host_tell_number("percent", percent);
}

// The options point into `copy`.
static bool parse(const char *line, char **copy, options *chosen)
{
    const size_t size = strlen(line) + 1;
    *copy = malloc(size);
    char **words = malloc((size / 2 + 2) * sizeof *words);
    const bool is_parsed =
        *copy && words && options_parse(shell_line_split(memcpy(*copy, line, size), words), words, chosen);
    free((void *)words);
    return is_parsed;
}

void browser_offer(const char *path, bool is_last)
{
    input_offer_file(&end.user, path, is_last);
}

int browser_start(const char *line, const char *view, const char *parcel)
{
    if (!parse(line, &end.line, &end.chosen) || (*view && !parse(view, &end.view, &end.resumed))) {
        return EXIT_USAGE;
    }
    if (*view) {
        end.chosen.resumed = &end.resumed;
        end.chosen.animate = end.resumed.animate;
    }
    end.chosen.model.files = end.user.dropped;
    end.user.dropped.count = end.user.dropped.size = 0;
    if (*parcel && file_read(parcel, &(report){0}, &end.chosen.model.parcel)) {
        say("there is too little memory for this model");
        return EXIT_FAILED;
    }
    if (!end.chosen.headless && !host_start_webgl()) {
        say("this browser has no WebGL 2, or it is switched off; try a recent Chrome, Edge, Firefox or Safari");
        return EXIT_FAILED;
    }
    report_watch_progress(tell_progress);
    end.program = app_create(&end.chosen);
    if (!end.program) {
        return EXIT_FAILED;
    }
    return end.chosen.headless ? run_headless(end.program, &end.chosen) : BROWSER_RUNNING;
}

static void tell_result(const frame_result *result)
{
    shell_line view = {0};
    if (app_write_view(end.program, &view)) {
        host_tell_number("viewIsCut", view.is_cut);
        host_tell_text("view", view.words);
    }
    host_tell_text("message", result->message ? result->message : "");
    host_tell_text("title", result->title ? result->title : "");
    host_tell_number("fullscreen", result->screen != SCREEN_WINDOWED);
    host_tell_number("plan", result->needs_pointer);
    host_tell_number("list", result->shows_list);
    host_tell_number("copied", result->copied != NULL);
    host_tell_number("idle", result->is_idle);
}

int browser_frame(int width, int height, double ratio, bool is_damaged)
{
    const frame_input input = {.now = seconds_now(),
                               .user = &end.user,
                               .size = {width, height},
                               .scale = ratio,
                               .density = ratio,
                               .is_in_page = true,
                               .has_opengl = true,
                               .is_visible = true,
                               .is_damaged = is_damaged,
                               .frame_seconds = end.frame_seconds};
    const frame_result result = app_frame(end.program, &input);
    if (result.picture) {
        target_show(result.picture, input.size);
        end.frame_seconds = seconds_now() - input.now;
    }
    tell_result(&result);
    return result.is_over ? app_finish(end.program, &input) : BROWSER_RUNNING;
}

void browser_key(int kind, const char *placed, const char *printed, bool has_shift)
{
    key named = KEY_UP;
    while (named < ALL_KEYS && strcmp(KEY_NAMES[named], placed) != 0) {
        named++;
    }
    const key which = key_meant(named, printed);
    if (which != ALL_KEYS) {
        input_add_event(&end.user, (key_event){(event_kind)kind, which, has_shift});
    }
}

void browser_character(unsigned character)
{
    input_add_event(&end.user, (key_event){EVENT_CHARACTER, character, false});
}

void browser_release_keys(void)
{
    for (key which = KEY_UP; which < KEY_TAB; which++) {
        input_add_event(&end.user, (key_event){EVENT_RELEASE, which, false});
    }
    end.user.mouse.is_down = false;
    end.user.stick = (rw_vec2){0, 0};
}

void browser_leave_fullscreen(void)
{
    input_press(&end.user, KEY_ENTER);
}

void browser_pointer(double x, double y)
{
    input_move_pointer(&end.user, (rw_vec2){x, y});
}

void browser_button(bool is_down)
{
    input_set_button(&end.user, is_down);
}

void browser_capture(bool is_captured, double x, double y)
{
    end.user.pointer.is_captured = is_captured;
    end.user.mouse = (mouse_state){.at = {x, y}};
}

void browser_wheel(double notches)
{
    end.user.pointer.wheel += notches;
}

void browser_stick(double right, double ahead)
{
    end.user.stick = (rw_vec2){right, ahead};
}
