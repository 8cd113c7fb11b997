// A fall off the world ends where the body last stood firmly: on ground, and not on an edge or in a crease, which
// bear it only because of the way that it came.
#include "ground.h"
#include "walker.h"

// A body whose top is this far under the lowest face has fallen off the world.
static const double FALL_MARGIN = 2;

static void note_refuge(rw_walker *walker)
{
    const body_measures *body = &walker->body;
    const pose *at = &walker->safe;
    const touch *ground = ground_of(at);
    if (at->stance != STANCE_STANDING || !rw_bears_alone(body, at, ground)) {
        return;
    }
    if (ground->part == 0) {
        walker->on_fixed = (refuge){at->base, body->length, 0};
        walker->on_part.part = 0;
    } else if (is_mesh_part(body->view.world, ground->part)) {
        const transform back = transform_inverse(&body->view.world->parts[ground->part].place);
        const rw_vec3 local = transform_point(&back, at->base);
        if (v3_within(local, MAX_REACH)) {
            walker->on_part = (refuge){local, body->length, ground->part};
        }
    }
}

// True if the body stands there and is clear.
static bool go_back_to(rw_walker *walker, refuge place)
{
    const rw_world *world = walker->body.view.world;
    pose *at = &walker->safe;
    at->base = place.part == 0 ? place.base : transform_point(&world->parts[place.part].place, place.base);
    walker->body.length = place.length;
    body_touches(&walker->body, at->base, 2 * RW_CONTACT_GAP, &at->touches);
    rw_come_to_rest(walker);
    // As if it had walked there, since a landing needs better ground.
    const pose walked = {
        .footing = v3_raised(at->base, -walker->body.radius), .footing_normal = {0, 1, 0}, .stance = STANCE_STANDING};
    rw_assign_roles(&walker->body, &walked, at);
    rw_take_stance(&walker->body, &walked, at);
    walker->last.returned = true;
    return at->stance == STANCE_STANDING && keeps_gap(&at->touches);
}

static bool is_off_world(const rw_walker *walker)
{
    const rw_world *world = walker->body.view.world;
    const double over_top = walker->safe.base.y + walker->settings.height + FALL_MARGIN;
    // The bounds of the parts cost more, so they are asked for last.
    return over_top < lesser(world->tree.bounds.min.y, walker->on_fixed.base.y) &&
           over_top < rw_world_bounds(world).min.y;
}

void rw_catch_fall(rw_walker *walker)
{
    if (walker->safe.stance != STANCE_AIRBORNE) {
        note_refuge(walker);
    } else if (walker->settings.mode == RW_MODE_WALK && !walker->settings.keeps_falling && is_off_world(walker)) {
        if (!is_mesh_part(walker->body.view.world, walker->on_part.part) || !go_back_to(walker, walker->on_part)) {
            go_back_to(walker, walker->on_fixed);
        }
    }
}
