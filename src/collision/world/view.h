// The world as one walker or one query sees it: some parts are left out, and those that have just moved may still be on
// their way. Movement knows the world only through these touches, sweeps and rays.
#ifndef COLLISION_WORLD_VIEW_H
#define COLLISION_WORLD_VIEW_H

#include "world.h"

enum { LISTED_PARTS = 24, MAX_PINNING = 8 };

// The lowest ids of the parts whose bounds touch a box, in order, so no result depends on how the tree has grown.
typedef struct {
    rw_box box;
    int count; // if it is LISTED_PARTS, there may be more
    rw_part_id at[LISTED_PARTS];
} part_list;

// The parts that are crushing a body. They are left out of its view, as no place near by is clear of them.
typedef struct {
    int count;
    rw_part_id at[MAX_PINNING];
    bool was_enclosed[MAX_PINNING]; // as in a closed cabin, when the crush began
} pinning_parts;

typedef struct {
    const rw_world *world;
    rw_filter filter;
    bool ignores_bodies;
    // The moves after this one are under way, and have gone this share of it.
    uint64_t moves_seen;
    double share;
    pinning_parts pinning;
    // These only save time, and may be null. `near` is for one step, in which no part comes or goes.
    const nearby_faces *nearby;
    const part_list *near;
} world_view;

static inline bool has_seen_layer(const world_view *view, rw_part_id id)
{
    return (view->world->parts[id].layers & ~view->filter.ignored_layers) != 0;
}

static inline bool is_moving(const world_view *view, rw_part_id id)
{
    return id > 0 && id < view->world->part_count && view->world->parts[id].moved_at > view->moves_seen;
}

// Where a part that has a mesh stands.
transform rw_view_place(const world_view *view, rw_part_id id);

// Lists the parts that the filter lets through.
void rw_view_list(const world_view *view, rw_box box, rw_part_id after, part_list *found);

// Goes through the parts in view whose bounds touch a box, in order of id.
typedef struct {
    const world_view *view;
    rw_box box;
    const part_list *list;
    int next;
    part_list own;
} part_cursor;

static inline void parts_begin(part_cursor *cursor, const world_view *view, rw_box box)
{
    cursor->view = view;
    cursor->box = box;
    cursor->list = NULL;
}

// 0 after the last.
rw_part_id rw_next_part(part_cursor *cursor);

// These search one part, whether it is in view or not.
void rw_touch_part(const world_view *view, rw_part_id id, const shape *body, ground_search ground, touch_set *found);
void rw_cast_at_part(const world_view *view, rw_part_id id, rw_vec3 origin, rw_vec3 move, rw_hit *hit);

void rw_touch_parts(const world_view *view, const shape *body, ground_search ground, touch_set *found);

static inline bool sees_fixed_mesh(const world_view *view)
{
    return (view->filter.ignored_layers & RW_FIXED_LAYER) == 0;
}

static inline void view_touches(const world_view *view, const shape *body, ground_search ground, touch_set *found)
{
    touches_clear(found);
    if (sees_fixed_mesh(view)) {
        view->world->search->touches(&(placed_tree){.tree = &view->world->tree}, view->nearby, body, ground, found);
    }
    if (has_parts(view->world)) {
        rw_touch_parts(view, body, ground, found);
    }
    touches_finish(found);
}

// As rw_world_visit, and it keeps `current` at the part of each face.
void rw_visit_faces(const rw_world *world, rw_box box, rw_face_visitor *visit, void *context, rw_part_id *current);

// Reports `started_inside` for an overlap of more than `allowed`.
void rw_view_sweep(const world_view *view, const shape *body, rw_vec3 move, double allowed, rw_hit *hit);
void rw_view_ray(const world_view *view, rw_vec3 origin, rw_vec3 move, rw_hit *hit);

#endif
