// bench_frames [MODEL] [roomwalk's options]: prints the milliseconds that a window's frame takes at the start view,
// from the first drawing call to the swap, with nothing to hold the rate back.
#include "app/display.h"
#include "app/frame.h"
#include "render/offscreen.h"
#include "scene/importer.h"

static bool draw(painter *art, const run *walk, const display *screen)
{
    const bool drawn = painter_draw(art, walk, &(frame_request){.size = walk->chosen->size, .scale = 1});
    if (screen->window) {
        target_show(&art->picture, display_size(screen));
        glfwSwapBuffers(screen->window);
    }
    glFinish();
    return drawn;
}

int main(int argc, char **argv)
{
    enum { WARM_UP = 3 };
    importer_run_if_child(argc, argv);
    tune_allocator();
    options chosen;
    run walk;
    display screen = {0};
    if (!options_parse(argc, argv, &chosen) || !run_open(&walk, &chosen) ||
        !(chosen.headless ? offscreen_start() : display_open(&screen, chosen.size))) {
        return 1;
    }
    if (screen.window) {
        glfwShowWindow(screen.window);
        glfwSwapInterval(0);
    }
    level_load load;
    level_load_start(&load, &chosen, chosen.model, true);
    task_finish(&load.job);
    level *place = level_load_take(&load);
    painter art = {0};
    if (!place || !painter_load(&art, place)) {
        return 1;
    }
    run_enter(&walk, place);
    live_plan_update(&art.plan, &walk.self, 60);
    double started = seconds_now();
    int frames = -WARM_UP;
    for (; frames < 10 || seconds_now() - started < 1; frames++) {
        started = frames == 0 ? seconds_now() : started;
        if (!draw(&art, &walk, &screen)) {
            return 1;
        }
    }
    printf("%.3f\n", (seconds_now() - started) * 1000 / frames);
    return 0;
}
