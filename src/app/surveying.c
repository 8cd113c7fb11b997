#include "surveying.h"
#include "analysis/survey_files.h"
#include "platform/process.h"
#include "screenshot.h"

#include <errno.h>

void drop_survey(errand *surveying, hud *panels, painter *drawing)
{
    errand_clear(surveying);
    panels->surveyed = NULL;
    drawing->has_marks = false;
}

void follow_survey(errand *surveying, const scene *open, hud *panels, painter *drawing, double seconds)
{
    // An animation waits for a survey, so the list goes without findings while one plays. So it does
    // where typing would have to wait.
    const bool is_wanted = panels->shows_survey || (panels->going.is_open && !open->show.is_playing && TASKS_RUN_ASIDE);
    if (surveying->is_started &&
        ((!is_wanted && !surveying->is_done) || surveying->where.body.kind != open->visitor.asked.kind)) {
        drop_survey(surveying, panels, drawing);
    }
    if (!is_wanted || surveying->is_done) {
        return;
    }
    if (!surveying->is_started) {
        errand_start_survey(surveying, open);
    }
    char words[MESSAGE_SIZE];
    if (!errand_wait(surveying, seconds)) {
        if (errand_progress(surveying, words) && panels->shows_survey) {
            hud_say(panels, words);
        }
        return;
    }
    const survey *result = &surveying->result;
    snprintf(words, sizeof words, "the %s reaches %.0f m2 from the start, with %zu finding%s",
             BODY_NAMES[result->of.body.kind], result->area, result->findings.count,
             result->findings.count == 1 ? "" : "s");
    panels->surveyed = surveying->out.error[0] ? NULL : result;
    panels->has_changed = true;
    if (panels->shows_survey) {
        hud_say(panels, panels->surveyed ? words : surveying->out.error);
    }
}

typedef struct {
    const scene *open;
    painter *drawing;
    hud panels;
} studio;

static void write_picture(void *context, viewpoint view, FILE *file)
{
    studio *self = context;
    const picture_request request = {
        .size = {576, 360}, .zoom = 1, .fov = 70, .share = 1, .is_bare = true, .view = &view};
    if (painter_draw(self->drawing, self->open, &self->panels, &request)) {
        write_png_in_base64(&self->drawing->picture, file);
    }
}

static bool write_report(const survey *result, const scene *open, const options *chosen, painter *drawing, FILE *file)
{
    shell_line line = {.words = "roomwalk"};
    for (size_t i = 0; i < chosen->model.files.count; i++) {
        shell_line_add(&line, path_base_name(path_list_at(&chosen->model.files, i)));
    }
    if (chosen->model.files.count == 0) {
        shell_line_add_option(&line, "--mode", MODE_NAMES[RW_MODE_WALK]);
    }
    options shown = *chosen;
    shown.body = result->of.body;
    options_write(&shown, &line);
    options_write_globs(&shown, &line);
    studio pictures = {open, drawing, {.shows_survey = true, .surveyed = result}};
    if (drawing) {
        drawing->has_marks = false;
    }
    const report_extras extras = {path_base_name(open->path), line.words, drawing ? write_picture : NULL, &pictures};
    return survey_write_html(file, result, &extras);
}

int write_survey(const scene *open, const options *chosen, painter *drawing, output *out)
{
    errand surveying = {0};
    errand_start_survey(&surveying, open);
    while (!errand_wait(&surveying, SIGNAL_CHECK_SECONDS)) {
        end_if_stop_requested();
    }
    const survey *result = &surveying.result;
    int status = result->findings.count > 0 ? EXIT_FOUND : EXIT_DONE;
    if (surveying.out.error[0]) {
        say("%s", surveying.out.error);
        status = EXIT_FAILED;
    } else if (wants_report(chosen) ? !write_report(result, open, chosen, drawing, output_stream(out))
                                    : !survey_write_json(output_stream(out), result)) {
        output_fail(out, ENOMEM);
    }
    errand_clear(&surveying);
    return status;
}
