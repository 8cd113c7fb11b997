// Walkers that block each other. Each steps in turn against the others as they stand, so none can enter another.
//
// Parts move all of them at once, though: two on one platform must not meet. So the first step after a move has them
// all follow the parts with each other out of view, and then those that were pushed into others shove them aside.
#include "walker.h"

enum { MAX_SHOVING_ROUNDS = 100 };

static shape shape_at_rest(const rw_walker *walker)
{
    return (shape){walker->safe.base, walker->body.length, walker->settings.radius};
}

rw_status rw_walker_join(rw_walker *walker, rw_world *world, uint32_t layers, rw_part_id *id)
{
    if (walker->joined || world != walker->body.view.world) {
        return RW_BAD_INDEX;
    }
    if (!rw_body_part_add(world, walker, shape_at_rest(walker), layers, id)) {
        return RW_OUT_OF_MEMORY;
    }
    walker->joined = world;
    walker->body.view.filter.ignored_part = *id;
    return RW_OK;
}

void rw_publish(rw_walker *walker)
{
    if (walker->joined) {
        rw_body_part_move(walker->joined, walker->body.view.filter.ignored_part, shape_at_rest(walker));
    }
}

static void shove(rw_walker *walker, rw_vec3 move, rw_vec3 way)
{
    walker->body.view.ignores_bodies = true;
    body_touches(&walker->body, walker->safe.base, 0, &walker->safe.touches);
    rw_fly(&walker->body, &walker->safe, move);
    walker->body.view.ignores_bodies = false;
    walker->safe.support = -1;
    walker->shoved = way;
    walker->ride.is_displaced = true;
    rw_publish(walker);
}

// How deep the walker is in another's body, along the way out; zero if it is clear.
static rw_vec3 overlap_with(const rw_walker *walker, rw_part_id other)
{
    touch_set touches;
    touch_alone(&walker->body, other, walker->safe.base, &touches);
    return touches.deepest < -RW_CONTACT_GAP / 4 ? v3_scale(touches.at[0].normal, -touches.deepest) : v3(0, 0, 0);
}

// Of each two, the one that is further along the way of the shove gives way, so a queue settles from back to front.
// The other gives way by what a wall has left.
static void make_room(rw_walker *walker)
{
    const body_measures *body = &walker->body;
    const rw_vec3 way = walker->shoved;
    walker->shoved = v3(0, 0, 0);
    part_cursor cursor;
    parts_begin(&cursor, &body->view, body_bounds(body, walker->safe.base, 0));
    for (rw_part_id id; (id = rw_next_part(&cursor));) {
        rw_walker *other = walker->joined->parts[id].walker;
        const rw_vec3 out = other ? overlap_with(walker, id) : v3(0, 0, 0);
        if (!other || v3_square(out) == 0) {
            continue;
        }
        const bool is_ahead = v3_dot(out, way) > 0;
        shove(is_ahead ? walker : other, v3_scale(out, is_ahead ? 1 : -1), way);
        const rw_vec3 left = v3_scale(overlap_with(walker, id), is_ahead ? -1 : 1);
        if (v3_square(left) > 0) {
            shove(is_ahead ? other : walker, left, left);
        }
    }
}

static bool shove_all(const rw_world *world)
{
    bool has_shoved = false;
    for (rw_part_id id = 1; id < world->part_count; id++) {
        rw_walker *walker = world->parts[id].walker;
        if (walker && v3_square(walker->shoved) > 0) {
            make_room(walker);
            has_shoved = true;
        }
    }
    return has_shoved;
}

void rw_crowd_follow(rw_world *world, double seconds)
{
    for (rw_part_id id = 1; id < world->part_count; id++) {
        rw_walker *walker = world->parts[id].walker;
        if (walker) {
            const rw_vec3 before = walker->safe.base;
            walker->body.view.ignores_bodies = true;
            rw_follow_parts(walker, seconds);
            walker->body.view.ignores_bodies = false;
            walker->shoved = v3_sub(walker->safe.base, before);
            rw_publish(walker);
        }
    }
    for (int round = 0; round < MAX_SHOVING_ROUNDS && shove_all(world);) {
        round++;
    }
}
