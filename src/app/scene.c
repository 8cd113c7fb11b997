#include "scene.h"
#include "analysis/opening/units.h"
#include "import/conventions.h"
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
    declared_units declared;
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
    ground_free(&self->round);
    geometry_free(&self->merged);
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
    builder->declared = (declared_units){.units = {1, IDENTITY.y}, .is_binding = true};
    return import_content(bytes_of(room_obj), "room.obj", builder);
}

// Before anything is hidden, so that --hide never changes the coordinates.
static bool interpret(model_builder *builder, reading given, opening *settled)
{
    conventions applied = {0};
    const bool has_conventions = !builder->declared.is_binding;
    if ((has_conventions && !apply_named_conventions(builder, &applied)) ||
        !settle_units(builder, given, applied.is_brush_map, settled)) {
        return false;
    }
    if (has_conventions) {
        apply_shaped_conventions(builder, settled->units, &applied);
        say_conventions(builder, settled->units, &applied);
    }
    say_units(builder, given, settled->units);
    return true;
}

static bool read_model(preparation *work, model_builder *builder)
{
    scene *made = work->made;
    opening settled;
    if (!(work->given->path ? import_file(builder) : import_room(builder)) ||
        (work->purpose >= FOR_WALKING && !outputs_spare_sources(work->chosen, &builder->draft, work->out)) ||
        !interpret(builder, work->given->units, &settled) ||
        !apply_globs(builder, &work->chosen->passable, "--pass", ROLE_PASSABLE) ||
        !apply_globs(builder, &work->chosen->hidden, "--hide", ROLE_LEFT_OUT) ||
        !builder_finish(builder, settled.units, &made->source, &made->merged)) {
        return false;
    }
    work->declared = builder->declared;
    const rw_box all = made->source.bounds;
    const rw_box focus =
        box_is_empty(settled.focus) ? all : transform_box(&made->source.placement.from_file, settled.focus);
    made->focus = boxes_touch(focus, all) ? (rw_box){v3_max(focus.min, all.min), v3_min(focus.max, all.max)} : all;
    return true;
}

static bool add_ground(const preparation *work, const start_site *where)
{
    scene *made = work->made;
    const double given = work->given->ground - made->source.placement.origin.y;
    const double height = isnan(given) ? ground_needed(where) : given;
    if (!isfinite(height)) {
        return true;
    }
    if (isnan(given) && !work->declared.is_binding && options_mode(work->chosen, work->given) == RW_MODE_WALK) {
        note(work->out,
             "it has no floor, so it stands on ground (--ground %.9g); to take that away, give --ground none",
             height + made->source.placement.origin.y + 0.0);
    }
    const rw_status status = ground_create(where, height, &made->round)
                                 ? collider_add_ground(&made->colliders[COLLIDER_BLOCKING], ground_mesh(&made->round))
                                 : RW_OUT_OF_MEMORY;
    return status == RW_OK || fail(work->out, "%s", rw_status_text(status));
}

static bool find_any_start(const preparation *work, const start_site *where, viewpoint *view)
{
    const transform node = transform_within(&work->made->source.placement.from_file, work->declared.start);
    return (work->declared.has_start && start_at_node(where, &node, view)) || find_start(where, view);
}

static void choose_start(const preparation *work, const start_site *where, player_start *start)
{
    const model *source = &work->made->source;
    const model_options *given = work->given;
    const rw_settings person = where->body;
    if (!isnan(given->start.x)) {
        start->view.eye = v3_sub(given->start, start->origin);
    } else if (!given->path) {
        start->view.eye = v3(0, person.height - person.eye_depth, 0);
    } else if (!find_any_start(work, where, &start->view)) {
        const rw_vec3 size = v3_sub(source->bounds.max, source->bounds.min);
        if (start->mode == RW_MODE_WALK) {
            start->mode = RW_MODE_FLY;
        }
        start->view = overview_of(where->focus, body_settings(start->body, start->mode));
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
    start.body.is_in_quake_map = made->source.placement.units.scale == QUAKE_UNIT;
    start_site where = {&made->colliders[COLLIDER_BLOCKING], &made->named, made->focus,
                        body_settings(start.body, RW_MODE_WALK)};
    if (!add_ground(work, &where)) {
        return false;
    }
    if (made->round.faces.count > 0) {
        where.focus.min.y = lesser(where.focus.min.y, made->round.height);
    }
    choose_start(work, &where, &start);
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
        collider_create(&made->source, &made->merged, &made->show.joints, roles, &made->colliders[kind]);
    return (status == RW_OK || fail(work->out, "%s", rw_status_text(status))) && report_may_continue(work->out);
}

static bool make_walkable(const preparation *work)
{
    scene *made = work->made;
    return ((figure_create(&made->source, &made->show.joints) &&
             places_create(&made->source, &made->merged, &made->named)) ||
            fail_memory(work->out)) &&
           add_collider(work, COLLIDER_BLOCKING, BLOCKING_ROLES) &&
           (work->purpose == FOR_FACTS || add_collider(work, COLLIDER_PASSABLE, PASSABLE_ROLES)) && add_player(work);
}

// The jobs do not depend on each other, and only the first writes to the report.
enum { JOB_WALKING, JOB_TEXTURES, JOB_DRAW_ORDER, JOB_COUNT };

static void do_job(void *context, size_t job, size_t worker)
{
    (void)worker;
    preparation *work = context;
    scene *made = work->made;
    if (job == JOB_WALKING) {
        work->can_walk = make_walkable(work);
    } else if (job == JOB_TEXTURES) {
        textures_load(&made->source, work->out, made->drawing.textures);
    } else {
        work->has_draw_order = draw_order_build(&made->source, &made->merged, &made->drawing.order);
    }
}

static bool do_jobs(preparation *work)
{
    drawing_data *drawing = &work->made->drawing;
    const size_t images = work->made->source.images.count;
    if (work->purpose != FOR_DRAWING) {
        do_job(work, JOB_WALKING, 0);
        do_job(work, JOB_TEXTURES, 0);
        return work->can_walk;
    }
    drawing->textures = calloc(images + 1, sizeof *drawing->textures);
    if (drawing->textures) {
        drawing->texture_count = images;
        parallel_for(JOB_COUNT, do_job, work);
    }
    return (work->can_walk && work->has_draw_order) || fail_memory(work->out);
}

bool scene_prepare(scene *made, const options *chosen, const model_options *given, scene_purpose purpose, report *out)
{
    preparation work = {.made = made, .chosen = chosen, .given = given, .purpose = purpose, .out = out};
    model_builder builder = {.out = out};
    const bool is_read = read_model(&work, &builder);
    builder_free(&builder);
    return is_read && report_may_continue(out) && (geometry_merge(&made->merged, &made->source) || fail_memory(out)) &&
           (purpose == FOR_LISTING || do_jobs(&work)) && report_may_continue(out);
}
