// bench_frames [MODEL] [roomwalk's options]: prints the milliseconds that a window's moving frame takes at the start
// view, from the call of the frame function to the swap, with nothing to hold the rate back.
#include "app/window/display.h"
#include "import/import.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "render/offscreen.h"

static frame_result draw(app *program, const frame_input *input, display *screen)
{
    const frame_result result = app_frame(program, input);
    if (screen->window && result.picture) {
        display_show(screen, result.title, SCREEN_WINDOWED);
        target_show(result.picture, display_size(screen));
        glfwSwapBuffers(screen->window);
    }
    glFinish();
    return result;
}

static double frame_milliseconds(app *program, const frame_input *input, display *screen)
{
    enum { WARM_UP = 3, LEAST_FRAMES = 10 };
    app_await(program, 600);
    for (int i = 0; i < WARM_UP; i++) {
        if (draw(program, input, screen).is_over) {
            return -1;
        }
        sleep_for(0.1); // for the small plan to be cut
    }
    const double started = seconds_now();
    int frames = 0;
    for (; frames < LEAST_FRAMES || seconds_now() - started < 1; frames++) {
        draw(program, input, screen);
    }
    return (seconds_now() - started) * 1000 / frames;
}

int main(int argc, char **argv)
{
    import_run_if_child(argc, argv);
    process_begin();
    options chosen;
    display screen = {0};
    if (!options_parse(argc, argv, &chosen) ||
        !(chosen.headless ? offscreen_start() : display_open(&screen, chosen.size))) {
        return 1;
    }
    if (screen.window) {
        glfwSwapInterval(0);
    }
    // The frames are a window's even with no window. The clock stands still, so no tick moves the view, and the
    // picture never settles.
    chosen.headless = false;
    user_input nobody = {0};
    const frame_input input = {
        .user = &nobody, .size = chosen.size, .scale = 1, .has_opengl = true, .is_visible = true, .is_damaged = true};
    app *program = app_create(&chosen);
    const double milliseconds = program ? frame_milliseconds(program, &input, &screen) : -1;
    if (milliseconds < 0 || app_finish(program, &input) != EXIT_DONE) {
        return 1;
    }
    printf("%.3f\n", milliseconds);
    return 0;
}
