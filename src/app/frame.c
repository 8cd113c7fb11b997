#include "frame.h"
#include "render/overlay.h"

bool painter_load(painter *art, level *place)
{
    scene_view *view = scene_view_create(&place->model, &place->sorted);
    if (!view) {
        say("%s: the graphics card is out of memory; use a smaller model or smaller textures", place->path);
        return false;
    }
    scene_view_destroy(art->view);
    live_plan_clear(&art->plan);
    art->view = view;
    return true;
}

static void draw_help(canvas *sheet)
{
    enum { WIDTH = 416, SECOND_COLUMN = 126 };
    const double unit = sheet->unit;
    const double height = (CONTROL_COUNT * LINE_HEIGHT + 3 * MARGIN) * unit;
    const rw_vec2 corner = {greater((sheet->size.width - WIDTH * unit) / 2, 0),
                            greater((sheet->size.height - height) / 2, 0)};
    canvas_rectangle(sheet, (rectangle){corner, {corner.x + WIDTH * unit, corner.y + height}}, PANEL);
    for (int i = 0; i < CONTROL_COUNT; i++) {
        const double y = corner.y + (2 * MARGIN + i * LINE_HEIGHT) * unit;
        canvas_text(sheet, (rw_vec2){corner.x + 2 * MARGIN * unit, y}, CONTROLS[i].keys, INK);
        canvas_text(sheet, (rw_vec2){corner.x + (2 * MARGIN + SECOND_COLUMN) * unit, y}, CONTROLS[i].action, DIM_INK);
    }
}

static void draw_status(canvas *sheet, const run *walk, const frame_request *request)
{
    rw_vec2 corner = {MARGIN * sheet->unit, sheet->size.height - MARGIN * sheet->unit};
    char status[128];
    if (walk->place && !request->is_bare) {
        if (has_key(walk->switched, KEY_M)) {
            snprintf(status, sizeof status, "click: go there   I: inside check is %s   M: close   F1: keys",
                     has_key(walk->switched, KEY_I) ? "off" : "on");
        } else {
            snprintf(status, sizeof status, "%s   %.3g m/s   F1: keys", MODE_NAMES[walk->self.body.mode],
                     walk->self.speed);
        }
        corner.y = canvas_label(sheet, corner, status, INK) - MARGIN * sheet->unit;
    }
    if (request->message) {
        canvas_label(sheet, corner, request->message, (packed_colour){{255, 224, 130, 255}});
    }
}

static void draw_large_plan(painter *art, const run *walk, const frame_request *request, viewpoint view)
{
    const plan_window window = live_plan_window(&art->plan, request->size);
    plan_probe probe = {{{0, 0}, walk->self.body.radius}, !has_key(walk->switched, KEY_I)};
    if (request->pointer) {
        probe.circle.centre = plan_point_at(window, *request->pointer);
    }
    plan_draw_large(&art->sheet, &art->plan.shown, window, view, request->pointer ? &probe : NULL);
}

static void draw_level(painter *art, const run *walk, const frame_request *request)
{
    const camera seen = player_camera(&walk->self, request->share);
    if (has_key(walk->switched, KEY_M)) {
        draw_large_plan(art, walk, request, seen.view);
        return;
    }
    const projection lens = camera_project(seen, (double)request->size.width / request->size.height);
    scene_view_draw(art->view, &lens);
    if (has_key(walk->switched, KEY_F3)) {
        const level *place = walk->place;
        overlay_draw(&art->sheet, &lens,
                     &(overlay_facts){&place->model, place->world, place->walker, walk->self.move,
                                      request->step_seconds, request->frame_seconds});
    }
    if (!request->is_bare) {
        plan_draw_small(&art->sheet, &art->plan.shown, seen.view, walk->chosen->height);
    }
}

bool painter_draw(painter *art, const run *walk, const frame_request *request)
{
    if (!target_begin(&art->picture, request->size, request->is_16_bit)) {
        say("the graphics driver cannot draw a picture of %dx%d; choose a smaller --size", request->size.width,
            request->size.height);
        return false;
    }
    canvas_begin(&art->sheet, request->size, request->scale);
    if (art->view) {
        draw_level(art, walk, request);
    } else {
        glClearColor(0.16f, 0.19f, 0.23f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    if (has_key(walk->switched, KEY_F1)) {
        draw_help(&art->sheet);
    }
    draw_status(&art->sheet, walk, request);
    canvas_flush(&art->sheet, NULL);
    const GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        say("the graphics driver failed with OpenGL error 0x%x; update it, or use --headless", error);
    }
    return error == GL_NO_ERROR;
}

void painter_destroy(painter *art)
{
    live_plan_clear(&art->plan);
    scene_view_destroy(art->view);
    canvas_destroy(&art->sheet);
    target_destroy(&art->picture);
}
