#include "load.h"
#include "base/unicode.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/task.h"
#include "progress.h"

struct load {
    preparation work;
    char path[PATH_SIZE];
    task job;
    double started;
    bool has_shown_progress;
};

static void prepare(void *context)
{
    prepare_scene(context);
}

load *load_start(const options *chosen, const model_options *given, scene_purpose purpose)
{
    load *self = calloc(1, sizeof *self);
    scene *made = calloc(1, sizeof *made);
    if (!self || !made) {
        say("out of memory");
        free(self);
        free(made);
        return NULL;
    }
    snprintf(self->path, sizeof self->path, "%.4000s",
             given->files.count > 0 ? given->files.names : "the built-in room");
    memcpy(made->path, self->path, sizeof made->path);
    self->work.chosen = chosen;
    self->work.given = *given;
    self->work.purpose = purpose;
    self->work.out.path = self->path;
    self->work.made = made;
    self->started = seconds_now();
    task_start(&self->job, prepare, &self->work);
    return self;
}

const char *load_path(const load *self)
{
    return self->path;
}

drawing_data *load_drawing(load *self)
{
    return &self->work.drawing;
}

const model_options *load_given(const load *self)
{
    return &self->work.given;
}

bool load_progress(const load *self, char words[MESSAGE_SIZE])
{
    const double seconds = seconds_now() - self->started;
    const int percent = self->work.out.percent;
    const char *name = path_base_name(self->path);
    // Assimp tells nothing of how far it has got.
    if (percent > 0) {
        snprintf(words, MESSAGE_SIZE, "loading %.200s: %d%%", name, percent);
    } else {
        snprintf(words, MESSAGE_SIZE, "loading %.200s: %.0f s", name, ceil(seconds));
    }
    make_printable(words);
    return seconds > PATIENCE;
}

bool load_wait(load *self, double seconds)
{
    char words[MESSAGE_SIZE];
    const bool has_ended = task_wait(&self->job, seconds);
    show_progress(!has_ended && load_progress(self, words) ? words : NULL, &self->has_shown_progress);
    return has_ended;
}

scene *load_take(load *self, char message[MESSAGE_SIZE])
{
    if (self->work.out.error[0]) {
        say("%s", self->work.out.error);
        memcpy(message, self->work.out.error, MESSAGE_SIZE);
        return NULL;
    }
    memcpy(message, self->work.out.note, MESSAGE_SIZE);
    scene *taken = self->work.made;
    self->work.made = NULL;
    return taken;
}

void load_destroy(load *self)
{
    if (self) {
        self->work.out.is_cancelled = true;
        task_finish(&self->job);
        scene_destroy(self->work.made);
        drawing_data_free(&self->work.drawing);
        free(self);
    }
}

scene *load_now(const options *chosen, const model_options *given, scene_purpose purpose)
{
    load *self = load_start(chosen, given, purpose);
    while (self && !load_wait(self, SIGNAL_CHECK_SECONDS)) {
        end_if_stop_requested();
    }
    char message[MESSAGE_SIZE];
    scene *taken = self ? load_take(self, message) : NULL;
    load_destroy(self);
    return taken;
}
