#include "places.h"
#include "base/text.h"
#include "base/unicode.h"
#include "plan.h"

#include <stdio.h>

static bool add_room_faces(places *made, const model *source, const geometry *merged, size_t number)
{
    room *last = list_last(&made->rooms);
    bool has_memory = true;
    for (size_t face = 0; has_memory && face < instance_faces(source, number); face++) {
        rw_vec3 corners[3];
        instance_corners(source, merged, number, face, corners);
        last->bounds = box_union(last->bounds, box_round(corners));
        for (int i = 0; fabs(v3_unit(area_normal(corners)).y) > 0.1 && i < 3; i++) {
            has_memory &= list_add(&made->corners, in_plan(corners[i]));
        }
    }
    last->count = made->corners.count - last->first;
    return has_memory;
}

static int by_height(const void *left, const void *right)
{
    const level *a = left;
    const level *b = right;
    return a->height > b->height || (a->height == b->height && a->element > b->element) ? 1 : -1;
}

bool places_create(const model *source, const geometry *merged, places *made)
{
    *made = (places){0};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < source->instances.count; i++) {
        const instance *copy = &source->instances.at[i];

        if (copy->role == ROLE_ROOM) {
            const bool goes_on = made->rooms.count > 0 && list_last(&made->rooms)->element == copy->element;
            has_memory = (goes_on || list_add(&made->rooms, (room){copy->element, NO_BOX, made->corners.count, 0})) &&
                         add_room_faces(made, source, merged, i);
        }
    }
    for (const storey *next = source->storeys.at; has_memory && next < list_end(&source->storeys); next++) {
        has_memory = list_add(&made->levels, (level){next->element, place_point(&source->placement, next->datum).y});
    }
    if (made->levels.count > 1) {
        qsort(made->levels.at, made->levels.count, sizeof(level), by_height);
    }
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
static match match_of(const model *source, uint32_t number, const char *words, const char *folded)
{
    char *name = fold_case(element_label(source, number));
    const char *at = name ? strstr(name, folded) : NULL;
    const size_t length = strlen(folded);
    match found = at && length > 0 ? MATCH_PART : MATCH_NONE;
    if (at && ((at == name && at[length] == ' ') || (at > name && at[-1] == ' ' && at[length] == 0))) {
        found = MATCH_END;
    }
    if ((name && strcmp(name, folded) == 0) ||
        strcmp(model_string(source, source->elements.at[number].id), words) == 0) {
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
        const match own = match_of(source, owner, words, folded);
        if (own > best) {
            best = own;
            count = 0;
            names[0] = 0;
            *found = (goal){.kind = is_room ? GOAL_ROOM : GOAL_LEVEL, .number = number};
            snprintf(found->name, sizeof found->name, "%s", element_label(source, owner));
        }
        if (own == best && own != MATCH_NONE) {
            const char *id = model_string(source, source->elements.at[owner].id);
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", count++ > 0 ? ", " : "",
                     own == MATCH_WHOLE ? id : element_label(source, owner));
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
