#include "view.h"
#include "capsules.h"

static bool passes_filter(const world_view *view, rw_part_id id)
{
    return has_seen_layer(view, id) && id != view->filter.ignored_part;
}

static bool is_left_out(const world_view *view, rw_part_id id)
{
    for (int i = 0; i < view->pinning.count; i++) {
        if (view->pinning.at[i] == id) {
            return true;
        }
    }
    return view->ignores_bodies && view->world->parts[id].walker;
}

transform rw_view_place(const world_view *view, rw_part_id id)
{
    const part *thing = &view->world->parts[id];
    if (!is_moving(view, id) || view->share == 1) {
        return thing->place;
    }
    if (view->share == 0) {
        return thing->was;
    }
    const rw_pose now = pose_between(&thing->from, &thing->to, view->share);
    return transform_of_pose(&now);
}

// `place` is where to keep the transform.
static placed_tree tree_of(const world_view *view, rw_part_id id, transform *place)
{
    const part *thing = &view->world->parts[id];
    *place = rw_view_place(view, id);
    const bool is_turned = thing->is_turned || (is_moving(view, id) && view->share < 1);
    return (placed_tree){&thing->mesh->tree, place->origin, is_turned ? place : NULL, id};
}

static void insert_in_order(part_list *list, rw_part_id id)
{
    if (list->count < LISTED_PARTS) {
        list->count++;
    } else if (id > list->at[LISTED_PARTS - 1]) {
        return;
    }
    int slot = list->count - 1;
    for (; slot > 0 && list->at[slot - 1] > id; slot--) {
        list->at[slot] = list->at[slot - 1];
    }
    list->at[slot] = id;
}

typedef struct {
    const world_view *view;
    rw_part_id after;
    part_list *found;
} listing;

static void list_part(void *context, uint32_t id)
{
    const listing *job = context;
    if (id > job->after && boxes_touch(job->found->box, job->view->world->parts[id].bounds) &&
        passes_filter(job->view, id)) {
        insert_in_order(job->found, id);
    }
}

void rw_view_list(const world_view *view, rw_box box, rw_part_id after, part_list *found)
{
    found->box = box;
    found->count = 0;
    rw_box_tree_search(&view->world->boxes, &(box_probe){.box = box}, list_part, &(listing){view, after, found});
}

static bool is_covered(const world_view *view, rw_box box)
{
    return view->near && view->near->count < LISTED_PARTS && box_holds(view->near->box, box);
}

rw_part_id rw_next_part(part_cursor *cursor)
{
    const world_view *view = cursor->view;
    if (!cursor->list && is_covered(view, cursor->box)) {
        cursor->list = view->near;
        cursor->next = 0;
    }
    while (true) {
        if (!cursor->list || cursor->next == LISTED_PARTS) {
            rw_view_list(view, cursor->box, cursor->list ? cursor->own.at[LISTED_PARTS - 1] : 0, &cursor->own);
            cursor->list = &cursor->own;
            cursor->next = 0;
        }
        if (cursor->next == cursor->list->count) {
            return 0;
        }
        const rw_part_id id = cursor->list->at[cursor->next++];
        if (boxes_touch(cursor->box, view->world->parts[id].bounds) && !is_left_out(view, id)) {
            return id;
        }
    }
}

void rw_touch_part(const world_view *view, rw_part_id id, const shape *body, ground_search ground, touch_set *found)
{
    const part *thing = &view->world->parts[id];
    if (thing->mesh) {
        transform place;
        const placed_tree where = tree_of(view, id, &place);
        view->world->search->touches(&where, NULL, body, ground, found);
    } else {
        rw_touch_capsule(&thing->body, id, body, ground, found);
    }
}

void rw_touch_parts(const world_view *view, const shape *body, ground_search ground, touch_set *found)
{
    part_cursor cursor;
    parts_begin(&cursor, view, shape_bounds(body, greater(ground.depth, TOUCH_GAP)));
    for (rw_part_id id; (id = rw_next_part(&cursor));) {
        rw_touch_part(view, id, body, ground, found);
    }
}

// A body of no radius is a ray.
static void sweep_part(const world_view *view, rw_part_id id, const shape *body, rw_vec3 move, double allowed,
                       rw_hit *hit)
{
    const part *thing = &view->world->parts[id];
    if (!thing->mesh) {
        rw_sweep_past_capsule(&thing->body, id, body, move, allowed, hit);
        return;
    }
    transform place;
    const placed_tree where = tree_of(view, id, &place);
    if (body->radius > 0) {
        view->world->search->sweep(&where, body, &move, allowed, hit);
    } else {
        view->world->search->ray(&where, &body->base, &move, hit);
    }
}

void rw_cast_at_part(const world_view *view, rw_part_id id, rw_vec3 origin, rw_vec3 move, rw_hit *hit)
{
    *hit = (rw_hit){.fraction = 1};
    sweep_part(view, id, &(shape){.base = origin}, move, HUGE_VAL, hit);
}

typedef struct {
    const world_view *view;
    const shape *body;
    box_probe probe;
    double allowed;
    rw_hit *hit;
} sweeping;

static void sweep_if_seen(void *context, uint32_t id)
{
    sweeping *job = context;
    const world_view *view = job->view;
    if (passes_filter(view, id) && !is_left_out(view, id) &&
        rw_probe_meets(&job->probe, &view->world->parts[id].bounds)) {
        sweep_part(view, id, job->body, job->probe.move, job->allowed, job->hit);
        job->probe.limit = job->hit->fraction;
    }
}

static void sweep_parts(const world_view *view, const shape *body, rw_vec3 move, double allowed, rw_hit *hit)
{
    sweeping job = {view, body, {shape_bounds(body, CLEAR_SLACK), move, hit->fraction}, allowed, hit};
    rw_box_tree_search(&view->world->boxes, &job.probe, sweep_if_seen, &job);
}

void rw_view_sweep(const world_view *view, const shape *body, rw_vec3 move, double allowed, rw_hit *hit)
{
    *hit = (rw_hit){.fraction = 1};
    if (sees_fixed_mesh(view)) {
        view->world->search->sweep(&(placed_tree){.tree = &view->world->tree}, body, &move, allowed, hit);
    }
    if (has_parts(view->world)) {
        sweep_parts(view, body, move, allowed, hit);
    }
}

void rw_view_ray(const world_view *view, rw_vec3 origin, rw_vec3 move, rw_hit *hit)
{
    *hit = (rw_hit){.fraction = 1};
    if (sees_fixed_mesh(view)) {
        view->world->search->ray(&(placed_tree){.tree = &view->world->tree}, &origin, &move, hit);
    }
    if (has_parts(view->world)) {
        sweep_parts(view, &(shape){.base = origin}, move, HUGE_VAL, hit);
    }
}
