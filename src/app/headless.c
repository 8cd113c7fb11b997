#include "headless.h"
#include "platform/process.h"
#include "render/offscreen.h"

int run_headless(app *program, const options *chosen)
{
    user_input nobody = {0};
    const frame_input input = {.user = &nobody,
                               .size = chosen->size,
                               .scale = 1,
                               .has_opengl = chosen->outputs[OUTPUT_SCREENSHOT] && offscreen_start()};
    while (!stop_requested()) {
        if (app_await_model(program, SIGNAL_CHECK_SECONDS) && app_frame(program, &input).is_over) {
            return app_finish(program, &input);
        }
    }
    return EXIT_FAILED;
}
