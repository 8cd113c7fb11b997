#include "plan.h"
#include "base/names.h"
#include <stdio.h>

// For a person that is 1.2 m, where architects cut: through windows and over tables.
static double cut_height(const plan_source *source, double floor)
{
    return floor + source->body_height * 2 / 3;
}

static cut_kind kind_of(const collider *solid, const rw_outline *outline)
{
    static const char *const WINDOWS[] = {"window", "windows", "glass", "glazing", "plate", "pane"};
    static const char *const FITTINGS[] = {"door",     "furnishing", "furniture", "stair", "stairs", "railing",
                                           "terminal", "proxy",      "wardrobe",  "shelf", "cabinet"};
    const uint32_t number = collider_instance(solid, (rw_contact){.face = outline->face, .part = outline->part});
    if (number == NONE) {
        return CUT_WALL;
    }
    const model *source = solid->source;
    const element *owner = &source->elements.at[source->instances.at[number].element];
    const uint32_t surface = source->meshes.at[source->instances.at[number].mesh].material;
    const bytes name = bytes_of(model_string(source, owner->class_name != 0 ? owner->class_name : owner->name));
    if (is_terrain(source, owner)) {
        return CUT_TERRAIN;
    }
    if (has_word(name, WINDOWS, COUNT_OF(WINDOWS)) ||
        (surface != NONE && source->materials.at[surface].colour[3] < 1)) {
        return CUT_WINDOW;
    }
    return owner->role == ROLE_DOOR || has_word(name, FITTINGS, COUNT_OF(FITTINGS)) ? CUT_FITTING : CUT_WALL;
}

// Without a sky or a terrain.
static rectangle extent_of(const plan_source *source, rw_section walls)
{
    const rw_box focus = box_grown(source->focus, source->body_height);
    rectangle extent = NO_RECTANGLE;
    for (size_t i = 0; i < walls.count; i++) {
        const bool counts = kind_of(source->solid, &walls.outlines[i]) != CUT_TERRAIN;
        for (size_t k = 0; counts && k < walls.outlines[i].shape.count; k++) {
            const rw_vec2 point = outline_point(&walls.outlines[i], k);
            extent = within(point.x, focus.min.x, focus.max.x) && within(point.y, focus.min.z, focus.max.z)
                         ? rectangle_with(extent, point)
                         : extent;
        }
    }
    return extent;
}

static bool has_rooms(const places *named, size_t number)
{
    bool is_found = false;
    for (const room *next = named->rooms.at; !is_found && next < list_end(&named->rooms); next++) {
        is_found = level_at(&named->levels, next->bounds.min.y) == number;
    }
    return is_found;
}

rectangle plan_common_extent(const plan_source *source)
{
    rectangle extent = NO_RECTANGLE;
    const level_list *levels = &source->named->levels;
    for (size_t i = 0; levels->count > 1 && i < levels->count; i++) {
        // Foundations and roofs may reach far beyond the rooms.
        if (!has_rooms(source->named, i) && source->named->rooms.count > 0) {
            continue;
        }
        rw_section walls = {0};
        rw_section_create(source->solid->world, v3(0, cut_height(source, levels->at[i].height), 0), &walls);
        extent = rectangle_union(extent, extent_of(source, walls));
        rw_section_destroy(&walls);
    }
    return extent;
}

// Open, with the arc that a swinging one sweeps; any other is shown shut.
static bool add_door(floor_plan *plan, const door_leaf *leaf)
{
    enum { ARC_STEPS = 12 };
    rw_vec3 last = v3_add(leaf->hinge, leaf->across);
    bool has_memory = true;
    for (int i = 1; has_memory && leaf->motion == DOOR_SWINGS && i <= ARC_STEPS; i++) {
        const transform motion = leaf_motion(leaf, (double)i / ARC_STEPS);
        const rw_vec3 next = transform_point(&motion, v3_add(leaf->hinge, leaf->across));
        has_memory = plan_add_stroke(plan, LAYER_BELOW, last, next);
        last = next;
    }
    return has_memory && plan_add_stroke(plan, LAYER_DOORS, leaf->hinge, last);
}

static bool add_doors_and_rooms(const plan_source *source, double cut, floor_plan *plan)
{
    const model *building = source->solid->source;
    bool has_memory = true;
    for (const door_leaf *leaf = source->doors->at; has_memory && leaf < list_end(source->doors); leaf++) {
        has_memory = !within(cut - leaf->hinge.y, 0, leaf->height) ||
                     building->elements.at[leaf->element].role == ROLE_LEFT_OUT || add_door(plan, leaf);
    }
    for (const room *next = source->named->rooms.at; has_memory && next < list_end(&source->named->rooms); next++) {
        if (within(next->bounds.min.y, 2 * plan->floor - cut, cut)) {
            plan_label label = {
                in_plan(room_point(source->named, next)), next->bounds.max.x - next->bounds.min.x, {""}};
            snprintf(label.lines[0], sizeof *label.lines, "%s", element_label(building, next->element));
            snprintf(label.lines[1], sizeof *label.lines, "%.1f m\u00B2", next->area);
            has_memory = list_add(&plan->labels, label);
        }
    }
    return has_memory;
}

bool plan_create(const plan_source *source, rw_vec3 feet, floor_plan *plan)
{
    const double cut = cut_height(source, feet.y);
    *plan = (floor_plan){.floor = feet.y};
    if (rw_section_create(source->solid->world, v3(feet.x, cut, feet.z), &plan->walls) != RW_OK ||
        !(plan->kinds = malloc(plan->walls.count + 1))) {
        return false;
    }
    for (size_t i = 0; i < plan->walls.count; i++) {
        plan->kinds[i] = (uint8_t)kind_of(source->solid, &plan->walls.outlines[i]);
    }
    plan->extent = extent_of(source, plan->walls);
    if (plan->extent.min.x > plan->extent.max.x) {
        plan->extent = (rectangle){in_plan(source->focus.min), in_plan(source->focus.max)};
    }
    return plan_add_view_below(source, cut, plan) && add_doors_and_rooms(source, cut, plan);
}

void plan_destroy(floor_plan *plan)
{
    rw_section_destroy(&plan->walls);
    free(plan->kinds);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        free(plan->strokes[layer].at);
    }
    free(plan->labels.at);
    *plan = (floor_plan){0};
}

double round_up(double value)
{
    const double power = pow(10, floor(log10(value)));
    static const double STEPS[] = {1, 2, 5};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        if (value <= STEPS[i] * power) {
            return STEPS[i] * power;
        }
    }
    return 10 * power;
}
