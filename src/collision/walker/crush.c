// A body with no room stays where it is, and the parts that have come into it are left out of its view until they have
// gone. So it is never squeezed through anything else, nor thrown out on top.
#include "planes.h"
#include "slide.h"
#include "walker.h"

enum { MAX_CROSSINGS = 64 };

static bool crosses_odd_faces(const body_measures *body, rw_part_id id, rw_vec3 origin, rw_vec3 direction)
{
    const rw_box bounds = body->view.world->parts[id].bounds;
    const rw_vec3 move = v3_scale(direction, v3_distance(bounds.min, bounds.max));
    int crossings = 0;
    for (rw_hit hit; crossings < MAX_CROSSINGS; crossings++) {
        rw_cast_at_part(&body->view, id, origin, move, &hit);
        if (!hit.blocked) {
            break;
        }
        origin = v3_along(hit.contact.point, direction, CLEAR_SLACK);
    }
    return crossings % 2 == 1;
}

// A thick part can swallow the body whole, and then touches it nowhere.
static bool is_enclosed(const body_measures *body, rw_part_id id, rw_vec3 base)
{
    static const rw_vec3 ASKEW = {0.48, 0.64, 0.6};
    return body->view.world->parts[id].mesh && crosses_odd_faces(body, id, base, ASKEW) &&
           crosses_odd_faces(body, id, base, v3_scale(ASKEW, -1));
}

bool rw_pin(body_measures *body, rw_vec3 base, bool only_moving)
{
    const pinning_parts before = body->view.pinning;
    pinning_parts *pins = &body->view.pinning;
    touch_set touches;
    part_cursor cursor;
    parts_begin(&cursor, &body->view, body_bounds(body, base, 0));
    for (rw_part_id id; pins->count < MAX_PINNING && (id = rw_next_part(&cursor));) {
        touch_alone(body, id, base, &touches);
        if (!keeps_gap(&touches) && (!only_moving || is_moving(&body->view, id))) {
            pins->was_enclosed[pins->count] = is_enclosed(body, id, base);
            pins->at[pins->count++] = id;
        }
    }
    body_touches(body, base, 0, &touches);
    if (!keeps_gap(&touches)) {
        *pins = before;
    }
    return keeps_gap(&touches);
}

static bool is_there(const world_view *view, rw_part_id id)
{
    return id < view->world->part_count && has_seen_layer(view, id);
}

static bool swallows(const body_measures *body, int pin, rw_vec3 base)
{
    const pinning_parts *pins = &body->view.pinning;
    return !pins->was_enclosed[pin] && is_enclosed(body, pins->at[pin], base);
}

// Tells whether any of those that stay has swallowed the body.
static bool drop_those_gone(body_measures *body, rw_vec3 base)
{
    pinning_parts *pins = &body->view.pinning;
    bool is_swallowed = false;
    int kept = 0;
    for (int i = 0; i < pins->count; i++) {
        if (!is_there(&body->view, pins->at[i])) {
            continue;
        }
        touch_set touches;
        touch_alone(body, pins->at[i], base, &touches);
        const bool is_inside = swallows(body, i, base);
        is_swallowed |= is_inside;
        if (is_inside || !keeps_gap(&touches)) {
            pins->was_enclosed[kept] = pins->was_enclosed[i];
            pins->at[kept++] = pins->at[i];
        }
    }
    pins->count = kept;
    return is_swallowed;
}

void rw_unpin(body_measures *body, pose *at, double reach)
{
    const bool is_swallowed = drop_those_gone(body, at->base);
    const int count = body->view.pinning.count;
    pose aside;
    body->view.pinning.count = 0;
    const bool has_way =
        !is_swallowed && rw_push_out(body, at->base, &aside) && v3_distance(aside.base, at->base) <= reach;
    body->view.pinning.count = count;
    const shape thin = {at->base, body->length, body->radius / 2};
    if (has_way && !shape_sweep(body, thin, v3_sub(aside.base, at->base)).blocked) {
        body->view.pinning.count = 0;
        at->base = aside.base;
    }
    body_touches(body, at->base, GROUND_DEPTH, &at->touches);
}

rw_vec3 rw_away_from_crush(const body_measures *body, rw_vec3 base, rw_vec3 move)
{
    plane limits[MAX_PINNING * MAX_TOUCHES];
    int count = 0;
    for (int i = 0; i < body->view.pinning.count; i++) {
        touch_set touches;
        touch_alone(body, body->view.pinning.at[i], base, &touches);
        for (const touch *t = touches.at; t < touches.at + touches.count; t++) {
            const rw_vec3 normal = move.y == 0 ? v3_horizontal(t->normal) : t->normal;
            if (v3_square(normal) > PLANE_ROUNDING) {
                limits[count++] = (plane){v3_unit(normal), 0};
            }
        }
    }
    return rw_nearest_allowed(limits, count, move, &move) ? move : v3(0, 0, 0);
}
