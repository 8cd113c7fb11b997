#include "headless.h"
#include "platform/process.h"
#include "render/offscreen.h"

int run_headless(app *program, const options *chosen)
{
    user_input nobody = {0};
    const bool has_opengl = wants_pictures(chosen) && offscreen_start();
    if (!has_opengl && chosen->outputs[OUTPUT_SCREENSHOT]) {
        say("a screenshot needs OpenGL 3.3 through EGL, which is not available; install Mesa (libegl-mesa0 and "
            "libgl1-mesa-dri), or run --headless without --screenshot");
    }
    const frame_input input = {.user = &nobody, .size = chosen->size, .scale = 1, .has_opengl = has_opengl};
    while (!stop_requested()) {
        if (app_await(program, SIGNAL_CHECK_SECONDS) && app_frame(program, &input).is_over) {
            return app_finish(program, &input);
        }
    }
    return EXIT_FAILED;
}
