#include "window.h"
#include "controls.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "sim/pacing.h"

typedef struct {
    display screen;
    controls events;
    double next_frame, frame_seconds;
} window_end;

// Not every driver makes a swap wait for the display, so the loop keeps to its rate by the clock.
static void wait_for_frame(window_end *end, app *program, const frame_result *last)
{
    const double refresh = end->screen.refresh_seconds;
    if (last->awaits_model) {
        app_await(program, refresh);
    } else {
        if (last->is_idle && !end->events.is_damaged) {
            glfwWaitEventsTimeout(IDLE_SECONDS);
        }
        sleep_for(end->next_frame - seconds_now());
        // A frame that is a little late does not move the ones after it.
        end->next_frame = greater(end->next_frame, seconds_now() - refresh / 4) + refresh;
    }
    glfwPollEvents();
}

static frame_input gather_input(window_end *end)
{
    const frame_input input = {.now = seconds_now(),
                               .user = &end->events.user,
                               .size = display_size(&end->screen),
                               .scale = display_scale(&end->screen),
                               .density = display_density(&end->screen),
                               .has_opengl = true,
                               .is_visible = !glfwGetWindowAttrib(end->screen.window, GLFW_ICONIFIED),
                               .is_damaged = end->events.is_damaged,
                               .frame_seconds = end->frame_seconds};
    end->events.is_damaged = false;
    return input;
}

static void show_result(window_end *end, const frame_result *result, double started)
{
    if (result->title && !result->is_over) {
        display_show(&end->screen, result->title, result->screen);
    }
    if (result->copied) {
        glfwSetClipboardString(end->screen.window, result->copied);
    }
    if (result->needs_pointer) {
        controls_capture(&end->events, false);
    }
    if (result->picture) {
        target_show(result->picture, display_size(&end->screen));
        glfwSwapBuffers(end->screen.window);
        end->frame_seconds = seconds_now() - started;
    }
}

// What is wrong with the model is worth knowing too, if it shows at once.
static void report_model_without_display(app *program)
{
    user_input nobody = {0};
    if (app_await(program, SIGNAL_CHECK_SECONDS)) {
        app_frame(program, &(frame_input){.user = &nobody});
    }
}

int run_window(app *program, const options *chosen)
{
    window_end end = {0};
    if (!display_open(&end.screen, chosen->size)) {
        display_close(&end.screen);
        report_model_without_display(program);
        return EXIT_FAILED;
    }
    controls_attach(&end.events, end.screen.window);
    frame_result result = {.awaits_model = true};
    while (!result.is_over && !stop_requested() && !glfwWindowShouldClose(end.screen.window)) {
        wait_for_frame(&end, program, &result);
        const frame_input input = gather_input(&end);
        result = app_frame(program, &input);
        show_result(&end, &result, input.now);
    }
    const frame_input input = gather_input(&end);
    const int status = app_finish(program, &input);
    display_close(&end.screen);
    return status;
}
