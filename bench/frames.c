// bench_frames [+KEY] [MODEL] [roomwalk's options]: prints the milliseconds that a window's moving frame takes at the
// start view, after a press of that key. That is from the call of the frame function to the swap, with nothing to hold
// the rate back.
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

// Until what the key has set off is done, and the small plan is cut. Then a slight turn.
static bool warm_up(app *program, frame_input *input, display *screen, key pressed)
{
    app_await(program, 600);
    frame_result result = draw(program, input, screen);
    input_add_event(input->user, (key_event){pressed == ALL_KEYS ? EVENT_RELEASE : EVENT_PRESS, pressed, false});
    for (int i = 0; !result.is_over && (i < 3 || !result.is_idle); i++) {
        sleep_for(0.05);
        input->now += 0.05;
        result = draw(program, input, screen);
    }
    for (int i = 0; !result.is_over && i < 3; i++) {
        input_press(input->user, KEY_LEFT);
        input->now += 0.01;
        result = draw(program, input, screen);
    }
    return !result.is_over;
}

static double frame_milliseconds(app *program, frame_input *input, display *screen, key pressed)
{
    enum { LEAST_FRAMES = 10 };
    if (!warm_up(program, input, screen, pressed)) {
        return -1;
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
    const int skipped = argc > 1 && argv[1][0] == '+' ? 1 : 0;
    const key pressed = skipped ? key_meant(ALL_KEYS, argv[1] + 1) : ALL_KEYS;
    options chosen;
    display screen = {0};
    if (!options_parse(argc - skipped, argv + skipped, &chosen) ||
        !(chosen.headless ? offscreen_start() : display_open(&screen, chosen.size))) {
        return 1;
    }
    if (screen.window) {
        glfwSwapInterval(0);
    }
    // The frames are a window's even with no window. The clock then stands still, so no tick moves the view, and the
    // picture never settles.
    chosen.headless = false;
    user_input nobody = {0};
    frame_input input = {
        .user = &nobody, .size = chosen.size, .scale = 1, .has_opengl = true, .is_visible = true, .is_damaged = true};
    app *program = app_create(&chosen);
    const double milliseconds = program ? frame_milliseconds(program, &input, &screen, pressed) : -1;
    if (milliseconds < 0 || app_finish(program, &input) != EXIT_DONE) {
        return 1;
    }
    printf("%.3f\n", milliseconds);
    return 0;
}
