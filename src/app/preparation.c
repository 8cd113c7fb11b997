#include "preparation.h"
#include "import/textures.h"
#include "platform/task.h"

typedef struct {
    preparation *work;
    model_hints hints;
    bool can_walk, has_draw_order;
} jobs;

static bool add_ground(preparation *work, const start_site *where)
{
    scene *made = work->made;
    const double given = work->given.ground - made->source.placement.origin.y;
    const double height = isnan(given) ? ground_needed(where) : given;
    if (!isfinite(height)) {
        return true;
    }
    if (isnan(given) && made->source.elements.at[0].class_name == 0 &&
        options_mode(work->chosen, &work->given) == RW_MODE_WALK) {
        note(&work->out,
             "it has no floor, so it stands on ground (--ground %.9g); to take that away, give --ground none",
             height + made->source.placement.origin.y + 0.0);
    }
    const rw_status status = ground_create(where, height, &made->round)
                                 ? collider_add_ground(&made->colliders[COLLIDER_BLOCKING], ground_mesh(&made->round))
                                 : RW_OUT_OF_MEMORY;
    return status == RW_OK || fail(&work->out, "%s", rw_status_text(status));
}

static bool find_any_start(const model_hints *hints, const start_site *where, viewpoint *view)
{
    const transform node = transform_within(&where->solid->source->placement.from_file, hints->start);
    return (hints->has_start && start_at_node(where, &node, view)) || find_start(where, view);
}

static void choose_start(preparation *work, const model_hints *hints, const start_site *where, player_start *start)
{
    const model *source = &work->made->source;
    const model_options *given = &work->given;
    const rw_settings person = where->body;
    if (!isnan(given->start.x)) {
        start->view.eye = v3_sub(given->start, start->origin);
    } else if (given->files.count == 0) {
        start->view.eye = v3(0, person.height - person.eye_depth, 0);
    } else if (!find_any_start(hints, where, &start->view)) {
        const rw_vec3 size = v3_sub(source->bounds.max, source->bounds.min);
        if (start->mode == RW_MODE_WALK) {
            start->mode = RW_MODE_FLY;
        }
        start->view = overview_of(where->focus, body_settings(start->body, start->mode));
        note(&work->out,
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

static bool add_player(preparation *work, const model_hints *hints)
{
    scene *made = work->made;
    player_start start = {.world = made->colliders[COLLIDER_BLOCKING].world,
                          .origin = made->source.placement.origin,
                          .body = work->chosen->body,
                          .mode = options_mode(work->chosen, &work->given),
                          .speed = work->chosen->speed};
    if (work->chosen->animate) {
        playback_toggle(&made->show, &made->source, made->colliders);
        if (!made->show.is_playing) {
            note(&work->out, "%s", NOTHING_TO_PLAY);
        }
    }
    start.body.is_in_quake_map = hints->is_in_quake_map;
    start_site where = {&made->colliders[COLLIDER_BLOCKING], &made->named, &made->doors, made->focus,
                        body_settings(start.body, RW_MODE_WALK)};
    if (!add_ground(work, &where)) {
        return false;
    }
    if (made->round.faces.count > 0) {
        where.focus.min.y = lesser(where.focus.min.y, made->round.height);
    }
    choose_start(work, hints, &where, &start);
    rw_status status = player_create(start, &made->visitor);
    if (status != RW_OK && work->given.may_move_start) {
        work->given.start = model_defaults().start;
        choose_start(work, hints, &where, &start);
        status = player_create(start, &made->visitor);
    }
    const rw_vec3 eye = v3_add(start.view.eye, start.origin);
    return status == RW_OK ||
           fail(&work->out,
                "cannot start at %.9g,%.9g,%.9g: %s; choose another --start, or a smaller --radius or --height", eye.x,
                eye.y, eye.z, rw_status_text(status));
}

static bool add_collider(preparation *work, collider_kind kind, role_set roles)
{
    scene *made = work->made;
    const rw_status status =
        collider_create(&made->source, &made->merged, &made->show.joints, roles, &made->colliders[kind]);
    return (status == RW_OK || fail(&work->out, "%s", rw_status_text(status))) && report_may_continue(&work->out);
}

static bool add_extras(preparation *work)
{
    scene *made = work->made;
    const player *visitor = &made->visitor;
    return ((made->named.levels.count > 0 || places_guess_levels(&made->named, &made->colliders[COLLIDER_BLOCKING],
                                                                 made->focus, scene_plan_source(made).body_height)) &&
            (work->purpose != FOR_DRAWING || door_play_begin(&made->swings, &made->doors, visitor->now.eye))) ||
           fail_memory(&work->out);
}

static bool make_walkable(preparation *work, const model_hints *hints)
{
    scene *made = work->made;
    return ((figure_create(&made->source, &made->show.joints) &&
             places_create(&made->source, &made->merged, &made->named)) ||
            fail_memory(&work->out)) &&
           add_collider(work, COLLIDER_BLOCKING, BLOCKING_ROLES) &&
           (work->purpose == FOR_FACTS || add_collider(work, COLLIDER_PASSABLE, PASSABLE_ROLES)) &&
           add_player(work, hints) && (work->purpose == FOR_FACTS || add_extras(work));
}

// The jobs do not depend on each other, and only the first writes to the report.
enum { JOB_WALKING, JOB_TEXTURES, JOB_DRAW_ORDER, JOB_COUNT };

static void do_job(void *context, size_t job, size_t worker)
{
    (void)worker;
    jobs *all = context;
    preparation *work = all->work;
    scene *made = work->made;
    if (job == JOB_WALKING) {
        all->can_walk = make_walkable(work, &all->hints);
    } else if (job == JOB_TEXTURES) {
        textures_load(&made->source, &work->out, work->drawing.textures);
    } else if (job == JOB_DRAW_ORDER) {
        all->has_draw_order = draw_order_build(&made->source, &made->merged, &work->drawing.order);
    }
}

static bool do_jobs(jobs *all)
{
    preparation *work = all->work;
    drawing_data *drawing = &work->drawing;
    const size_t images = work->made->source.images.count;
    if (work->purpose != FOR_DRAWING) {
        do_job(all, JOB_WALKING, 0);
        do_job(all, JOB_TEXTURES, 0);
        return all->can_walk;
    }
    drawing->textures = calloc(images + 1, sizeof *drawing->textures);
    if (drawing->textures) {
        drawing->texture_count = images;
        parallel_for(JOB_COUNT, do_job, all);
    }
    return (all->can_walk && all->has_draw_order) || fail_memory(&work->out);
}

bool prepare_scene(preparation *work)
{
    scene *made = work->made;
    jobs all = {.work = work};
    return read_models(work, &all.hints) &&
           (work->purpose == FOR_LISTING ||
            ((hang_doors(&made->source, &made->merged, &made->doors) || fail_memory(&work->out)) && do_jobs(&all))) &&
           report_may_continue(&work->out);
}
