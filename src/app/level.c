#include "level.h"
#include "scene/placing.h"
#include "scene/readers.h"
#include "scene/textures.h"
#include "scene/units.h"

#include <stdio.h>
#include <unistd.h>

extern const char room_obj[];

static const double PATIENCE = 0.5; // seconds
enum { MAX_HELPERS = 7 };

void level_destroy(level *place)
{
    if (place) {
        rw_walker_destroy(place->walker);
        rw_world_destroy(place->world);
        batches_free(&place->sorted);
        scene_free(&place->model);
        free(place);
    }
}

static bool read_scene(level_load *load, scene *model)
{
    report *news = &load->news;
    if (!load->model.path) {
        model->scale = 1;
        model->up = UP_Y;
        return scene_begin_part(model, NONE, NONE, news) && read_obj(bytes_of(room_obj), model, news);
    }
    bytes content = {0};
    const char *reason = file_map(news->path, &content);
    const bool read = reason ? fail(news, "cannot open the model: %s", reason) : read_model(content, model, news);
    file_unmap(content);
    return read;
}

static bool choose_start(level_load *load, level *place)
{
    const options *chosen = load->chosen;
    const model_options *given = &load->model;
    place->mode = chosen->has_mode ? chosen->mode : given->path ? RW_MODE_WALK : RW_MODE_CLASSIC;
    const rw_settings person = options_body(chosen, RW_MODE_WALK);
    if (!isnan(given->start.x)) {
        place->start = (viewpoint){v3_sub(given->start, place->model.origin), 0, 0};
    } else if (!given->path) {
        place->start = (viewpoint){v3(0, person.height - person.eye_depth, 0), 0, 0};
    } else if (!find_start(&place->model, place->world, person, &place->start)) {
        const rw_vec3 size = v3_sub(place->model.bounds.max, place->model.bounds.min);
        place->mode = place->mode == RW_MODE_WALK ? RW_MODE_FLY : place->mode;
        place->start = overview_of(&place->model, options_body(chosen, place->mode));
        note(&load->news,
             "no person fits in this model, which is %.3g x %.3g x %.3g m, so starting outside it in %s mode; "
             "if its size is wrong, set --scale or --up",
             size.x, size.y, size.z, MODE_NAMES[place->mode]);
    }
    place->start.yaw = isnan(given->yaw) ? place->start.yaw : given->yaw;
    place->start.pitch = isnan(given->pitch) ? place->start.pitch : given->pitch;

    const rw_settings body = options_body(chosen, place->mode);
    const rw_status status = rw_walker_create(place->world, body, feet_below(place->start.eye, body), &place->walker);
    if (status != RW_OK) {
        const rw_vec3 eye = v3_add(place->start.eye, place->model.origin);
        return fail(&load->news,
                    "cannot start at %.9g,%.9g,%.9g: %s; choose another --start, or a smaller --radius or --height",
                    eye.x, eye.y, eye.z, rw_status_text(status));
    }
    return true;
}

// The jobs that follow reading do not depend on each other: the world, the batches, and each texture.
typedef struct {
    level_load *load;
    level *place;
    atomic_size_t next;
    bool has_world, has_batches;
} preparation;

static void *prepare(void *argument)
{
    preparation *work = argument;
    level_load *load = work->load;
    scene *model = &work->place->model;
    for (size_t job; (job = work->next++) < 2 + model->images.count;) {
        if (job == 0) {
            const rw_status status = rw_world_create(scene_blocking_mesh(model), &work->place->world);
            work->has_world =
                status == RW_OK ? choose_start(load, work->place) : fail(&load->news, "%s", rw_status_text(status));
        } else if (job == 1) {
            work->has_batches = !load->is_drawn || batches_build(model, &work->place->sorted);
        } else {
            texture_load(model, &model->images.at[job - 2], load->news.path,
                         load->is_drawn ? TEXTURE_DECODE : TEXTURE_CHECK);
        }
    }
    return NULL;
}

static bool prepare_together(level_load *load, level *place)
{
    preparation work = {.load = load, .place = place};
    task helpers[MAX_HELPERS] = {0};
    const long wanted = load->is_drawn ? 1 + (long)place->model.images.count : 0;
    for (long i = 0; i < MAX_HELPERS && i < wanted && i < sysconf(_SC_NPROCESSORS_ONLN) - 1; i++) {
        task_start(&helpers[i], prepare, &work);
    }
    prepare(&work);
    for (int i = 0; i < MAX_HELPERS; i++) {
        task_finish(&helpers[i]);
    }
    return work.has_world && (work.has_batches || fail_memory(&load->news));
}

static void *load_level(void *argument)
{
    level_load *load = argument;
    level *place = load->result;
    if (read_scene(load, &place->model)) {
        scene_settle_units(&place->model, load->model.scale, load->model.up, &load->news);
        if (scene_place(&place->model, &load->news) &&
            scene_open_passages(&place->model, load->chosen->passable, load->chosen->passable_count, &load->news)) {
            prepare_together(load, place);
        }
    }
    return NULL;
}

void level_load_start(level_load *load, const options *chosen, model_options model, bool is_drawn)
{
    *load = (level_load){.chosen = chosen, .model = model, .is_drawn = is_drawn, .started = seconds_now()};
    load->news.path = model.path ? model.path : "the built-in room";
    load->result = calloc(1, sizeof *load->result);
    if (!load->result) {
        (void)fail_memory(&load->news);
        return;
    }
    snprintf(load->result->path, sizeof load->result->path, "%s", load->news.path);
    load->news.path = load->result->path;
    task_start(&load->job, load_level, load);
}

bool level_load_progress(const level_load *load, char words[MESSAGE_SIZE])
{
    const double seconds = seconds_now() - load->started;
    const int percent = load->news.percent;
    // Assimp tells nothing of how far it has got.
    snprintf(words, MESSAGE_SIZE, "loading %.200s: %d%s", file_base_name(load->news.path),
             percent > 0 ? percent : (int)ceil(seconds), percent > 0 ? "%" : " s");
    make_printable(words);
    return seconds > PATIENCE;
}

bool level_load_wait(level_load *load, double seconds)
{
    static const char CLEAR_LINE[] = "\033[K";
    const bool has_ended = task_wait(&load->job, seconds);
    char words[MESSAGE_SIZE];
    if (has_ended || !level_load_progress(load, words)) {
        fputs(load->has_shown_progress && isatty(STDERR_FILENO) ? CLEAR_LINE : "", stderr);
        return has_ended;
    }
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "roomwalk: %s; Ctrl-C stops%s\r", words, CLEAR_LINE);
    } else if (!load->has_shown_progress) {
        say("%s", words);
    }
    load->has_shown_progress = true;
    return false;
}

level *level_load_take(level_load *load)
{
    level *place = load->result;
    load->result = NULL;
    if (load->news.error[0]) {
        say("%s", load->news.error);
        level_destroy(place);
        return NULL;
    }
    return place;
}
