#include "painter.h"
#include "ui/survey_view.h"

bool painter_load(painter *self, scene *opened, drawing_data *data)
{
    model_view *view = model_view_create(opened, data);
    if (!view) {
        say("%s: the graphics card is out of memory; use a smaller model or smaller textures", opened->path);
        return false;
    }
    model_view_destroy(self->view);
    self->view = view;
    return true;
}

static void draw_scene(painter *self, const scene *open, const hud *panels, const picture_request *request)
{
    player_view seen = player_view_at(&open->visitor, request->share);
    if (request->view) {
        seen.view = *request->view;
    }
    if (hud_shown_survey(panels) && !self->has_marks) {
        survey_set_marks(panels->surveyed, &self->survey_marks);
        self->has_marks = true;
    }
    const projection lens = camera_project((camera){seen.view, request->fov, seen.clearance},
                                           (double)request->size.width / request->size.height);
    if (!panels->shows_plan) {
        model_view_draw(self->view, &self->picture, &lens, request->share, request->is_moving);
    }
    if (!panels->shows_plan && hud_shown_survey(panels)) {
        marks_draw(&self->survey_marks, &lens, model_view_hiders(self->view));
    }
    const hud_frame frame = {.facts = {open, request->step_seconds, request->frame_seconds},
                             .view = seen.view,
                             .lens = &lens,
                             .pointer = request->pointer,
                             .list = &self->list,
                             .is_bare = request->is_bare};
    hud_draw(panels, &self->sheet, &frame);
}

bool painter_draw(painter *self, const scene *open, const hud *panels, const picture_request *request)
{
    if (!target_begin(&self->picture, request->size, request->is_16_bit)) {
        say("the graphics driver cannot draw a picture of %dx%d; choose a smaller --size", request->size.width,
            request->size.height);
        return false;
    }
    canvas_begin(&self->sheet, request->size, request->zoom);
    if (open) {
        draw_scene(self, open, panels, request);
    } else {
        glClearColor(0.16f, 0.19f, 0.23f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        hud_draw(panels, &self->sheet, &(hud_frame){0});
    }
    canvas_flush(&self->sheet, NULL);
    const GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        say("the graphics driver failed with OpenGL error 0x%x; update it, or use --headless", error);
    }
    return error == GL_NO_ERROR;
}

void painter_destroy(painter *self)
{
    model_view_destroy(self->view);
    marks_destroy(&self->survey_marks);
    if (self->picture.drawn != 0) {
        canvas_destroy(&self->sheet);
        target_destroy(&self->picture);
    }
    *self = (painter){0};
}
