#include "landing.h"
#include "base/viewpoint.h"
#include "floor.h"

enum { TRIES = 3000 };

static bool has_roof(const rw_world *world, rw_vec3 eye)
{
    rw_hit hit = {0};
    return rw_cast_ray(world, eye, v3(0, RW_MAX_COORDINATE, 0), &hit) == RW_OK && hit.blocked;
}

bool find_landing(const collider *solid, const places *named, rw_box focus, rw_settings body, const goal *end,
                  rw_vec3 *eye)
{
    // In metres: how far a floor may be from its goal's nominal height.
    static const double FINISH = 0.3;
    static const double GOLDEN_ANGLE = 137.508;
    const room *which = end->kind == GOAL_ROOM ? &named->rooms.at[end->number] : NULL;
    rw_box area = which ? which->bounds : box_grown((rw_box){end->point, end->point}, body.height);
    rw_vec3 middle = which ? room_point(named, which) : end->point;
    if (end->kind == GOAL_LEVEL) {
        area = focus;
        middle = v3_raised(v3_horizontal(v3_between(focus.min, focus.max, 0.5)), named->levels.at[end->number].height);
    }
    const double reach = v3_length(v3_horizontal(v3_sub(area.max, area.min))) / 2;
    bool is_found = false;
    // Outwards along a spiral. On a storey, a place indoors is better than a nearer one that is not.
    for (int i = 0; i < TRIES; i++) {
        const rw_vec3 point = v3_along(middle, heading_of(GOLDEN_ANGLE * i), reach * sqrt((double)i / TRIES));
        rw_hit floor = {0};
        rw_vec3 standing;
        rw_cast_ray(solid->world, v3_raised(point, FINISH), v3(0, -2 * FINISH, 0), &floor);
        if (!floor.blocked || (which && !room_covers(named, which, point)) ||
            !stand_on(solid->world, body, floor.contact, &standing)) {
            continue;
        }
        const bool is_best = end->kind != GOAL_LEVEL || has_roof(solid->world, standing);
        *eye = is_best || !is_found ? standing : *eye;
        is_found = true;
        if (is_best) {
            break;
        }
    }
    return is_found;
}
