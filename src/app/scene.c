#include "scene.h"
#include "analysis/start.h"
#include "import/import.h"
#include "import/textures.h"
#include "model/finish.h"
#include "model/globs.h"
#include "overwriting.h"
#include "platform/task.h"

extern const char room_obj[];

typedef struct {
    scene *made;
    const options *chosen;
    const model_options *given;
    scene_purpose purpose;
    report *out;
    bool can_walk, has_draw_order;
} preparation;

void scene_destroy(scene *self)
{
    if (!self) {
        return;
    }
    drawing_data_free(&self->drawing);
    player_destroy(&self->visitor);
    for (int i = 0; i < COLLIDER_COUNT; i++) {
        collider_destroy(&self->colliders[i]);
    }
    places_free(&self->named);
    figure_free(&self->show.joints);
    model_free(&self->source);
    free(self);
}

static bool apply_globs(model_builder *builder, const glob_list *globs, const char *flag, element_role role)
{
    for (size_t i = 0; i < globs->count; i++) {
        bool matched = false;
        if (!builder_set_role(builder, globs->at[i], role, &matched)) {
            return false;
        }
        if (!matched) {
            say("%s: nothing matches %s \"%s\"; --list shows the names", builder->out->path, flag, globs->at[i]);
        }
    }
    return true;
}

static bool import_room(model_builder *builder)
{
    builder->declared = (declared_units){.scale = 1, .up = UP_Y};
    return import_content(bytes_of(room_obj), "room.obj", builder);
}

static bool read_model(const preparation *work, model_builder *builder)
{
    if (!(work->given->path ? import_file(builder) : import_room(builder)) ||
        (work->purpose >= FOR_WALKING && !outputs_spare_sources(work->chosen, &builder->draft, work->out))) {
        return false;
    }
    // Before anything is hidden, so that --hide never changes the coordinates.
    const model_units units = settle_units(builder, work->given->units);
    return !work->out->error[0] && apply_globs(builder, &work->chosen->passable, "--pass", ROLE_PASSABLE) &&
           apply_globs(builder, &work->chosen->hidden, "--hide", ROLE_LEFT_OUT) &&
           builder_finish(builder, units.scale, units.up, &work->made->source, &work->made->drawing.merged);
}

static void choose_start(const preparation *work, rw_mesh faces, player_start *start)
{
    const model *source = &work->made->source;
    const model_options *given = work->given;
    const rw_settings person = body_settings(start->body, RW_MODE_WALK);
    if (!isnan(given->start.x)) {
        start->view.eye = v3_sub(given->start, start->origin);
    } else if (!given->path) {
        start->view.eye = v3(0, person.height - person.eye_depth, 0);
    } else if (!find_start(&(start_site){source, faces, start->world, person}, &start->view)) {
        const rw_vec3 size = v3_sub(source->bounds.max, source->bounds.min);
        if (start->mode == RW_MODE_WALK) {
            start->mode = RW_MODE_FLY;
        }
        start->view = overview_of(source, body_settings(start->body, start->mode));
        note(work->out,
             "no person fits in this model, which is %.3g x %.3g x %.3g m, so starting outside it in %s mode; "
             "if its size is wrong, set --scale or --up",
             size.x, size.y, size.z, MODE_NAMES[start->mode]);
    }
    if (!isnan(given->yaw)) {
        start->view.yaw = given->yaw;
    }
    if (!isnan(given->pitch)) {
        start->view.pitch = given->pitch;
    }
}

static bool add_player(const preparation *work)
{
    scene *made = work->made;
    player_start start = {.world = made->colliders[COLLIDER_BLOCKING].world,
                          .origin = made->source.placement.origin,
                          .body = work->chosen->body,
                          .mode = options_mode(work->chosen, work->given),
                          .speed = work->chosen->speed};
    if (work->chosen->animate) {
        playback_toggle(&made->show, &made->source, made->colliders);
        if (!made->show.is_playing) {
            note(work->out, "%s", NOTHING_TO_PLAY);
        }
    }
    face_selection faces;
    if (!select_faces(&made->source, &made->drawing.merged, BLOCKING_ROLES, &faces)) {
        return fail_memory(work->out);
    }
    choose_start(work, faces.mesh, &start);
    free(faces.copy);
    const rw_status status = player_create(start, &made->visitor);
    const rw_vec3 eye = v3_add(start.view.eye, start.origin);
    return status == RW_OK ||
           fail(work->out,
                "cannot start at %.9g,%.9g,%.9g: %s; choose another --start, or a smaller --radius or --height", eye.x,
                eye.y, eye.z, rw_status_text(status));
}

static bool add_collider(const preparation *work, collider_kind kind, role_set roles)
{
    scene *made = work->made;
    const rw_status status =
        collider_create(&made->source, &made->drawing.merged, &made->show.joints, roles, &made->colliders[kind]);
    return (status == RW_OK || fail(work->out, "%s", rw_status_text(status))) && report_may_continue(work->out);
}

// What is needed to point at a door, or to go to a room.
static bool add_names(const preparation *work)
{
    scene *made = work->made;
    return add_collider(work, COLLIDER_PASSABLE, PASSABLE_ROLES) &&
           (places_create(&made->source, &made->drawing.merged, &made->named) || fail_memory(work->out));
}

// The jobs do not depend on each other, and only the first writes to the report. A job for each image follows these.
enum { JOB_WALKING, JOB_DRAW_ORDER, JOB_FIRST_IMAGE };

static void do_job(void *context, size_t job, size_t worker)
{
    (void)worker;
    preparation *work = context;
    const model *source = &work->made->source;
    drawing_data *drawing = &work->made->drawing;
    const bool is_drawn = work->purpose == FOR_DRAWING;
    if (job == JOB_WALKING) {
        work->can_walk = (figure_create(source, &work->made->show.joints) || fail_memory(work->out)) &&
                         add_collider(work, COLLIDER_BLOCKING, BLOCKING_ROLES) &&
                         (work->purpose == FOR_FACTS || add_names(work)) && add_player(work);
    } else if (job == JOB_DRAW_ORDER) {
        work->has_draw_order = !is_drawn || draw_order_build(source, &drawing->merged, &drawing->order);
    } else if (source->images.at[job - JOB_FIRST_IMAGE].is_drawn && !work->out->is_cancelled) {
        const size_t number = job - JOB_FIRST_IMAGE;
        texture_load(source, &source->images.at[number], work->out, is_drawn ? &drawing->textures[number] : NULL);
    }
}

static bool do_jobs(preparation *work)
{
    drawing_data *drawing = &work->made->drawing;
    const size_t images = work->made->source.images.count;
    if (work->purpose != FOR_DRAWING) {
        // In turn, since only the first has much to do.
        for (size_t job = 0; job < JOB_FIRST_IMAGE + images; job++) {
            do_job(work, job, 0);
        }
        return work->can_walk;
    }
    drawing->textures = calloc(images + 1, sizeof *drawing->textures);
    if (drawing->textures) {
        drawing->texture_count = images;
        parallel_for(JOB_FIRST_IMAGE + images, do_job, work);
    }
    return (work->can_walk && work->has_draw_order) || fail_memory(work->out);
}

bool scene_prepare(scene *made, const options *chosen, const model_options *given, scene_purpose purpose, report *out)
{
    preparation work = {.made = made, .chosen = chosen, .given = given, .purpose = purpose, .out = out};
    model_builder builder = {.out = out};
    const bool is_read = read_model(&work, &builder);
    builder_free(&builder);
    return is_read && report_may_continue(out) &&
           (geometry_merge(&made->drawing.merged, &made->source) || fail_memory(out)) &&
           (purpose == FOR_LISTING || do_jobs(&work)) && report_may_continue(out);
}
