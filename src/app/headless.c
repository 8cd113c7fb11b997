#include "headless.h"
#include "render/offscreen.h"
#include "scene/units.h"
#include "screenshot.h"

// Null if the load failed or was stopped. A stopped one is left running, so it must outlive its caller.
static level *await_level(level_load *load)
{
    while (!level_load_wait(load, 0.1) && !stop_requested()) {
    }
    return stop_requested() ? NULL : level_load_take(load);
}

static void print_point(const char *label, rw_vec3 point)
{
    // Rounding and then adding zero keeps "-0.000000" from being printed.
    const rw_vec3 shown = v3_add(v3(round(point.x * 1e6), round(point.y * 1e6), round(point.z * 1e6)), v3(0, 0, 0));
    printf("%s: %.6f,%.6f,%.6f\n", label, shown.x / 1e6, shown.y / 1e6, shown.z / 1e6);
}

int print_info(const options *chosen)
{
    static level_load load;
    level_load_start(&load, chosen, chosen->model, false);
    level *place = await_level(&load);
    if (!place) {
        return EXIT_FAILED;
    }
    const scene *model = &place->model;
    printf("triangles: %zu\npassable: %zu\nvertices: %zu\nmaterials: %zu\ntextures: %zu\n", model->triangles.count,
           model->triangles.count - model->blocking, model->positions.count, model->materials.count,
           model->images.count);
    print_point("min", v3_add(model->bounds.min, model->origin));
    print_point("max", v3_add(model->bounds.max, model->origin));
    printf("scale: %.9g\nup: %s\n", model->scale, up_axis_name(model->up));
    print_point("start", v3_add(rw_walker_state(place->walker).eye, model->origin));
    printf("yaw: %g\nmode: %s\n", place->start.yaw, MODE_NAMES[place->mode]);
    level_destroy(place);
    return EXIT_DONE;
}

static bool take_screenshot(run *walk, double step_seconds)
{
    const bool is_tutorial = walk->chosen->fullscreen != has_key(walk->switched, KEY_ENTER);
    const frame_request request = {.size = is_tutorial ? TUTORIAL_SIZE : walk->chosen->size,
                                   .is_16_bit = is_tutorial,
                                   .scale = 1,
                                   .step_seconds = step_seconds};
    painter art = {0};
    const bool taken =
        painter_load(&art, walk->place) && screenshot_take(&art, walk, request, &walk->outputs[OUTPUT_SCREENSHOT]);
    painter_destroy(&art);
    return taken;
}

int run_headless(run *walk)
{
    static level_load load;
    const bool is_drawn = walk->outputs[OUTPUT_SCREENSHOT].file != NULL;
    level_load_start(&load, walk->chosen, walk->chosen->model, is_drawn);
    const bool can_draw = is_drawn && offscreen_start();
    level *place = await_level(&load);
    if (!place) {
        return EXIT_FAILED;
    }
    run_enter(walk, place);
    const double started = seconds_now();
    bool is_sound = true;
    for (tick_input input; is_sound && replay_next(&walk->script, &input) && !has_key(input.keys, KEY_ESC);) {
        is_sound = run_tick(walk, input);
        if (stop_requested()) {
            return EXIT_FAILED;
        }
    }
    for (int i = 0; !is_sound && i < OUTPUT_COUNT; i++) {
        // The run was cut short, so what the others hold is not what was asked for.
        if (output_is_sound(&walk->outputs[i])) {
            output_discard(&walk->outputs[i]);
        }
    }
    const double step_seconds = (seconds_now() - started) / (double)(walk->tick + 1);
    const bool is_pictured = !is_drawn || (is_sound && can_draw && take_screenshot(walk, step_seconds));
    if (!is_pictured) {
        output_discard(&walk->outputs[OUTPUT_SCREENSHOT]);
    }
    return run_save(walk) && is_pictured ? EXIT_DONE : EXIT_FAILED;
}
