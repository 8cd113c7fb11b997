// Which models need ground, and at what height.
#include "ground.h"

// Whether there is hardly a floor at the foot of its walls.
static bool lacks_floor(const start_site *site)
{
    enum { RAYS = 12 };
    static const double LEAST_SHARE = 0.3;
    const rw_box focus = site->focus;
    const rw_vec3 size = v3_sub(focus.max, focus.min);
    int floors = 0;
    for (int i = 0; i < RAYS * RAYS; i++) {
        const int row = i / RAYS;
        const rw_vec3 from = {focus.min.x + size.x * (i % RAYS + 0.47) / RAYS, focus.min.y + 0.7 * size.y + 0.01,
                              focus.min.z + size.z * (row + 0.53) / RAYS};
        rw_hit hit = {0};
        rw_cast_ray(site->solid->world, from, v3(0, -RW_MAX_COORDINATE, 0), &hit);
        floors += hit.blocked ? 1 : 0;
    }
    return floors < LEAST_SHARE * RAYS * RAYS && size.y > site->body.height && !find_start(site, &(viewpoint){0});
}

static bool is_of_class(const model *source, const instance *copy, const char *start)
{
    return bytes_start_with(bytes_of(model_string(source, source->elements.at[copy->element].class_name)), start);
}

static bool is_building_without_terrain(const model *source)
{
    bool is_building = false;
    for (const instance *copy = source->instances.at; copy < list_end(&source->instances); copy++) {
        if (has_role(copy, BLOCKING_ROLES) && is_terrain(source, &source->elements.at[copy->element])) {
            return false;
        }
        is_building |= is_of_class(source, copy, "IfcWall") || copy->role == ROLE_ROOM;
    }
    return is_building;
}

static rw_vec3 middle_of(const door_leaf *leaf)
{
    return v3_raised(v3_along(leaf->hinge, leaf->across, 0.5), leaf->height / 2);
}

// The highest floor a pace from a leaf, so that the ground makes no step that the building does not have.
static double sill_of(const start_site *site, const door_leaf *leaf)
{
    static const double FINISH = 0.05;
    static const double PACE = 0.7;
    double sill = -HUGE_VAL;
    for (int side = -1; side <= 1; side += 2) {
        const rw_vec3 from =
            v3_along(v3_along(v3_raised(leaf->hinge, FINISH), leaf->across, 0.5), leaf->through, side * PACE);
        rw_hit floor = {0};
        rw_cast_ray(site->solid->world, from, v3(0, -2 * FINISH, 0), &floor);
        sill = floor.blocked ? greater(sill, floor.contact.point.y) : sill;
    }
    return sill > -HUGE_VAL ? sill : leaf->hinge.y;
}

// A few paces from it there is open sky, on at least one side.
static bool leads_outside(const start_site *site, const door_leaf *leaf)
{
    const rw_vec3 middle = middle_of(leaf);
    bool is_found = false;
    for (int side = 0; side < 8 && !is_found; side++) {
        const rw_vec3 way = v3_scale(heading_of(45 * side), 1.5 * site->body.height);
        rw_hit wall = {0};
        rw_hit roof = {0};
        rw_cast_ray(site->solid->world, v3_along(middle, way, 0.1), way, &wall);
        rw_cast_ray(site->solid->world, v3_add(middle, way), v3(0, RW_MAX_COORDINATE, 0), &roof);
        is_found = !wall.blocked && !roof.blocked;
    }
    return is_found;
}

static double nearer(double a, double b, double to)
{
    return fabs(b - to) < fabs(a - to) ? b : a;
}

// Of the outer doors, or failing those the storeys, the one that is nearest to height zero.
static double entrance_level(const start_site *site)
{
    const model *source = site->solid->source;
    const double zero = clamped(-source->placement.origin.y, site->focus.min.y, site->focus.max.y);
    double found = HUGE_VAL;
    for (const door_leaf *leaf = site->doors->at; leaf < list_end(site->doors); leaf++) {
        if (leaf->height > site->body.height && leads_outside(site, leaf)) {
            found = nearer(found, sill_of(site, leaf), zero);
        }
    }
    const bool has_door = found < HUGE_VAL;
    for (size_t i = 0; !has_door && i < site->named->levels.count; i++) {
        found = nearer(found, site->named->levels.at[i].height, zero);
    }
    return found < HUGE_VAL ? found : zero;
}

double ground_needed(const start_site *site)
{
    if (is_building_without_terrain(site->solid->source)) {
        return entrance_level(site);
    }
    return lacks_floor(site) ? site->focus.min.y : (double)NAN;
}
