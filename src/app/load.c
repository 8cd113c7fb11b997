#include "load.h"
#include "base/unicode.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/task.h"
#include "progress.h"

struct load {
    const options *chosen;
    model_options given;
    scene_purpose purpose;
    scene *result;
    report out;
    task job;
    double started;
    bool has_shown_progress;
};

static void prepare(void *context)
{
    load *self = context;
    scene_prepare(self->result, self->chosen, &self->given, self->purpose, &self->out);
}

load *load_start(const options *chosen, model_options given, scene_purpose purpose)
{
    load *self = malloc(sizeof *self);
    scene *result = calloc(1, sizeof *result);
    if (!self || !result) {
        say("out of memory");
        free(self);
        free(result);
        return NULL;
    }
    snprintf(result->path, sizeof result->path, "%s", given.path ? given.path : "the built-in room");
    if (given.path) {
        given.path = result->path;
    }
    *self = (load){.chosen = chosen,
                   .given = given,
                   .purpose = purpose,
                   .result = result,
                   .out.path = result->path,
                   .started = seconds_now()};
    task_start(&self->job, prepare, self);
    return self;
}

const char *load_path(const load *self)
{
    return self->out.path;
}

bool load_progress(const load *self, char words[MESSAGE_SIZE])
{
    const double seconds = seconds_now() - self->started;
    const int percent = self->out.percent;
    const char *name = path_base_name(self->out.path);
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
    if (self->out.error[0]) {
        say("%s", self->out.error);
        memcpy(message, self->out.error, MESSAGE_SIZE);
        return NULL;
    }
    memcpy(message, self->out.note, MESSAGE_SIZE);
    scene *taken = self->result;
    self->result = NULL;
    return taken;
}

void load_destroy(load *self)
{
    if (self) {
        self->out.is_cancelled = true;
        task_finish(&self->job);
        scene_destroy(self->result);
        free(self);
    }
}

scene *load_now(const options *chosen, model_options given, scene_purpose purpose)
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
