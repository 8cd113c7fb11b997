#include "capsules.h"

// Where the axes run side by side, the touch is as high as it can be, which makes it a wall.
static touch touch_between(const shape *other, rw_part_id id, const shape *body, rw_vec3 base)
{
    const double height = clamped(base.y + body->length, other->base.y, other->base.y + other->length);
    const rw_vec3 on_other = {other->base.x, height, other->base.z};
    const rw_vec3 offset = v3_sub(v3(base.x, clamped(height, base.y, base.y + body->length), base.z), on_other);
    const double distance = v3_length(offset);
    // Of two that are on one axis, each is pushed its own way.
    const double way = base.y < other->base.y ? -1 : 1;
    const rw_vec3 normal = distance > 1e-12 ? v3_scale(offset, 1 / distance) : v3(way, 0, 0);
    return (touch){.point = v3_along(on_other, normal, other->radius),
                   .normal = normal,
                   .gap = distance - other->radius - body->radius,
                   .level = (float)(normal.y * normal.y),
                   .part = id};
}

void rw_touch_capsule(const shape *other, rw_part_id id, const shape *body, ground_search ground, touch_set *found)
{
    const double reach = other->radius + body->radius + greater(ground.depth, TOUCH_GAP);
    if (v3_square(v3_horizontal(v3_sub(body->base, other->base))) > reach * reach) {
        return;
    }
    const touch t = touch_between(other, id, body, body->base);
    if (t.gap < found->admitted) {
        touches_add(found, &t);
    }
    if (t.gap <= ground.depth && t.normal.y > ground.min_up) {
        touches_offer_ground(found, &t, t.gap / t.normal.y);
    }
}

void rw_sweep_past_capsule(const shape *other, rw_part_id id, const shape *body, rw_vec3 move, double allowed,
                           rw_hit *hit)
{
    touch t = touch_between(other, id, body, body->base);
    const bool is_inside = t.gap < -allowed;
    const double stop = lesser(t.gap, 0) - SWEEP_SKIN;
    double fraction = 0;
    double free = 0;
    for (int round = 0; !is_inside && round < MAX_SWEEP_ROUNDS && t.gap >= stop + SWEEP_SKIN / 2; round++) {
        const double closing = -v3_dot(t.normal, move);
        if (closing <= 0 || fraction + (t.gap - stop) / closing > 1) {
            return;
        }
        free = greater(free, fraction + t.gap / closing);
        fraction += (t.gap - stop) / closing;
        t = touch_between(other, id, body, v3_along(body->base, move, fraction));
    }
    if (outranks(hit, is_inside, free, id, 0)) {
        *hit = (rw_hit){true, is_inside, free, touch_contact(&t)};
    }
}
