#include "places.h"
#include "base/text.h"
#include "base/unicode.h"
#include "plan_geometry.h"

#include <stdio.h>

static bool add_room_faces(places *made, const model *source, const geometry *merged, size_t number)
{
    room *last = list_last(&made->rooms);
    bool has_memory = true;
    for (size_t face = 0; has_memory && face < instance_faces(source, number); face++) {
        rw_vec3 corners[3];
        instance_corners(source, merged, number, face, corners);
        last->bounds = box_union(last->bounds, box_round(corners));
        last->area += fabs(area_normal(corners).y) / 4; // its floor and its ceiling both count
        for (int i = 0; fabs(v3_unit(area_normal(corners)).y) > 0.1 && i < 3; i++) {
            has_memory &= list_add(&made->corners, in_plan(corners[i]));
        }
    }
    last->count = made->corners.count - last->first;
    return has_memory;
}

static int by_name(const void *left, const void *right)
{
    const room *a = left;
    const room *b = right;
    const int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->element > b->element) - (a->element < b->element);
}

static int by_height(const void *left, const void *right)
{
    const level *a = left;
    const level *b = right;
    return a->height > b->height || (a->height == b->height && a->element > b->element) ? 1 : -1;
}

// Each of several files has the storeys, and may have the rooms.
static void drop_repeats(const model *source, places *made)
{
    static const double SAME = 0.3; // metres
    size_t kept = 0;
    for (const level *next = made->levels.at; next < list_end(&made->levels); next++) {
        const level *last = kept > 0 ? &made->levels.at[kept - 1] : NULL;
        if (!last || next->height - last->height > SAME ||
            strcmp(element_label(source, last->element), element_label(source, next->element)) != 0) {
            made->levels.at[kept++] = *next;
        }
    }
    made->levels.count = kept;
    name_index seen = {0};
    kept = 0;
    for (const room *next = made->rooms.at; next < list_end(&made->rooms); next++) {
        const bytes name = bytes_of(next->name);
        const uint32_t old = index_find(&seen, name);
        if (old == NONE || v3_distance(room_middle(next), room_middle(&made->rooms.at[old])) > SAME) {
            (void)index_set(&seen, name, (uint32_t)kept);
            made->rooms.at[kept++] = *next;
        }
    }
    made->rooms.count = kept;
    index_free(&seen);
}

bool places_create(const model *source, const geometry *merged, places *made)
{
    *made = (places){0};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];

        if (copy->role == ROLE_ROOM) {
            const bool goes_on = made->rooms.count > 0 && list_last(&made->rooms)->element == copy->element;
            has_memory =
                (goes_on || list_add(&made->rooms, (room){copy->element, NO_BOX, element_label(source, copy->element),
                                                          0, made->corners.count, 0})) &&
                add_room_faces(made, source, merged, i);
        }
    }
    for (const storey *next = source->storeys.at; has_memory && next < list_end(&source->storeys); next++) {
        has_memory = list_add(&made->levels, (level){next->element, place_point(&source->placement, next->datum).y});
    }
    if (made->levels.count > 1) {
        qsort(made->levels.at, made->levels.count, sizeof(level), by_height);
    }
    if (made->rooms.count > 1) {
        qsort(made->rooms.at, made->rooms.count, sizeof(room), by_name);
    }
    drop_repeats(source, made);
    return has_memory;
}

void places_free(places *self)
{
    free(self->rooms.at);
    free(self->corners.at);
    free(self->levels.at);
    *self = (places){0};
}

bool room_covers(const places *self, const room *which, rw_vec3 point)
{
    for (size_t i = which->first; i < which->first + which->count; i += 3) {
        if (rw_point_in_polygon(in_plan(point), (rw_polygon){&self->corners.at[i], 3})) {
            return true;
        }
    }
    return false;
}

rw_vec3 room_middle(const room *which)
{
    const rw_vec3 centre = v3_between(which->bounds.min, which->bounds.max, 0.5);
    return v3(centre.x, which->bounds.min.y, centre.z);
}

rw_vec3 room_point(const places *self, const room *which)
{
    rw_vec3 point = room_middle(which);
    double largest = room_covers(self, which, point) ? HUGE_VAL : 0;
    for (size_t i = which->first; i < which->first + which->count; i += 3) {
        rw_vec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = v3(self->corners.at[i + k].x, point.y, self->corners.at[i + k].y);
        }
        if (v3_length(area_normal(corners)) > largest) {
            largest = v3_length(area_normal(corners));
            point = v3_scale(v3_add(corners[0], v3_add(corners[1], corners[2])), 1.0 / 3);
        }
    }
    return point;
}

const room *room_at(const places *self, rw_vec3 feet)
{
    // A room's own floor may be the top of the slab or of the finish.
    static const double FINISH = 0.3;
    const room *found = NULL;
    for (const room *next = self->rooms.at; next < list_end(&self->rooms); next++) {
        const rw_vec3 above = v3_raised(feet, FINISH);
        if (boxes_touch(next->bounds, (rw_box){above, above}) && (!found || next->area < found->area) &&
            room_covers(self, next, feet)) {
            found = next;
        }
    }
    return found;
}

void name_level(const places *self, const model *source, size_t number, char name[PLACE_NAME_SIZE])
{
    if (self->levels.at[number].element == NONE) {
        snprintf(name, PLACE_NAME_SIZE, "Level %zu", number + 1);
    } else {
        snprintf(name, PLACE_NAME_SIZE, "%s", element_label(source, self->levels.at[number].element));
    }
}

size_t level_at(const level_list *levels, double height)
{
    // A garden, or a sunken floor, lies a little under its storey.
    static const double SUNKEN = 0.8;
    size_t found = 0;
    while (found + 1 < levels->count &&
           height >= greater(levels->at[found + 1].height - SUNKEN,
                             (levels->at[found].height + levels->at[found + 1].height) / 2)) {
        found++;
    }
    return found;
}

typedef enum { MATCH_NONE, MATCH_PART, MATCH_END, MATCH_WHOLE } match;

// A room is called by its number and then its name, and either will do.
static match match_of(const char *label, const char *id, const char *words, const char *folded)
{
    char *name = fold_case(label);
    const char *at = name ? strstr(name, folded) : NULL;
    const size_t length = strlen(folded);
    match found = at && length > 0 ? MATCH_PART : MATCH_NONE;
    if (at && ((at == name && at[length] == ' ') || (at > name && at[-1] == ' ' && at[length] == 0))) {
        found = MATCH_END;
    }
    if ((name && strcmp(name, folded) == 0) || strcmp(id, words) == 0) {
        found = MATCH_WHOLE;
    }
    free(name);
    return found;
}

static bool find_named(const places *self, const model *source, const char *words, goal *found, report *out)
{
    char *folded = fold_case(words);
    match best = MATCH_NONE;
    size_t count = 0;
    char names[MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; folded && i < self->rooms.count + self->levels.count; i++) {
        const bool is_room = i < self->rooms.count;
        const size_t number = is_room ? i : i - self->rooms.count;
        const uint32_t owner = is_room ? self->rooms.at[number].element : self->levels.at[number].element;
        goal next = {.kind = is_room ? GOAL_ROOM : GOAL_LEVEL, .number = number};
        if (is_room) {
            snprintf(next.name, sizeof next.name, "%s", element_label(source, owner));
        } else {
            name_level(self, source, number, next.name);
        }
        const char *id = owner == NONE ? next.name : model_string(source, source->elements.at[owner].id);
        const match own = match_of(next.name, id, words, folded);
        if (own > best) {
            best = own;
            count = 0;
            names[0] = 0;
            *found = next;
        }
        if (own == best && own != MATCH_NONE) {
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", count++ > 0 ? ", " : "",
                     own == MATCH_WHOLE ? id : next.name);
        }
    }
    free(folded);
    if (count == 0) {
        return fail(out, "\"%.200s\" is neither X,Y,Z nor a room or storey of it; --list shows the names", words);
    }
    return count == 1 || fail(out, "\"%.200s\" could be any of %s; give one of these", words, names);
}

bool find_goal(const places *self, const model *source, const char *words, goal *found, report *out)
{
    double xyz[3];
    if (!parse_numbers(bytes_of(words), ',', xyz, 3)) {
        return find_named(self, source, words, found, out);
    }
    *found = (goal){.kind = GOAL_POINT, .point = v3_sub(v3(xyz[0], xyz[1], xyz[2]), source->placement.origin)};
    snprintf(found->name, sizeof found->name, "%s", words);
    return true;
}
