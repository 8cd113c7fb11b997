#include "go_list.h"
#include "analysis/floor.h"
#include "base/unicode.h"
#include <stdio.h>

typedef struct {
    destination place;
    char name[MESSAGE_SIZE];
    char kind[PLACE_NAME_SIZE]; // for a room, its storey
} entry;

// The storeys are numbered first, then the rooms, then the findings. False past the last.
static bool entry_at(const scene *shown, const survey *found, size_t number, entry *made)
{
    const places *named = &shown->named;
    const size_t room_number = number - named->levels.count;
    const size_t finding_number = room_number - named->rooms.count;
    if (number < named->levels.count) {
        made->place = (destination){.end = {.kind = GOAL_LEVEL, .number = number}};
        name_level(named, &shown->source, number, made->name);
        snprintf(made->kind, sizeof made->kind, "storey");
    } else if (room_number < named->rooms.count) {
        const room *which = &named->rooms.at[room_number];
        made->place = (destination){.end = {.kind = GOAL_ROOM, .number = room_number}};
        snprintf(made->name, sizeof made->name, "%s", element_label(&shown->source, which->element));
        name_level(named, &shown->source, level_at(&named->levels, which->bounds.min.y), made->kind);
    } else if (found && finding_number < found->findings.count) {
        const finding *which = &found->findings.at[finding_number];
        const rw_vec3 feet = feet_below(which->view.eye, body_settings(found->of.body, RW_MODE_WALK));
        made->place = (destination){{.kind = GOAL_POINT, .point = feet, .name = "the finding"}, true, which->view};
        snprintf(made->name, sizeof made->name, "%s", which->text);
        snprintf(made->kind, sizeof made->kind, "finding");
        return true;
    } else {
        return false;
    }
    snprintf(made->place.end.name, PLACE_NAME_SIZE, "%.*s", PLACE_NAME_SIZE - 1, made->name);
    return true;
}

// Each word that was typed is somewhere in it.
static bool matches(const entry *next, const char *typed)
{
    char both[sizeof next->name + sizeof next->kind];
    snprintf(both, sizeof both, "%s %s", next->name, next->kind);
    char *whole = fold_case(both);
    char *words = fold_case(typed);
    bool is_match = whole && words;
    for (char *word = words; is_match && *word;) {
        const size_t length = strcspn(word, " ");
        char *rest = word[length] ? word + length + 1 : word + length;
        word[length] = 0;
        is_match = strstr(whole, word) != NULL;
        word = rest;
    }
    free(whole);
    free(words);
    return is_match;
}

// Goes on from the entry `*number` to the next that matches, and leaves `*number` after it.
static bool next_match(const go_list *self, const scene *shown, const survey *found, size_t *number, entry *made)
{
    while (entry_at(shown, found, (*number)++, made)) {
        if (matches(made, self->typed)) {
            return true;
        }
    }
    return false;
}

void go_list_type(go_list *self, uint32_t character)
{
    const size_t length = strlen(self->typed);
    if (length + 5 < sizeof self->typed) {
        self->typed[length + encode_character(character, self->typed + length)] = 0;
    }
    self->chosen = 0;
}

void go_list_erase(go_list *self)
{
    size_t last = 0;
    for (const char *at = self->typed; *at; next_character(&at)) {
        last = (size_t)(at - self->typed);
    }
    self->typed[last] = 0;
    self->chosen = 0;
}

void go_list_move(go_list *self, const scene *shown, const survey *found, int rows)
{
    double count = 0;
    entry next;
    for (size_t number = 0; next_match(self, shown, found, &number, &next);) {
        count++;
    }
    self->chosen = (size_t)greater(lesser((double)self->chosen + rows, count - 1), 0);
}

bool go_list_choice(const go_list *self, const scene *shown, const survey *found, destination *chosen)
{
    entry next;
    for (size_t number = 0, row = 0; next_match(self, shown, found, &number, &next); row++) {
        if (row == self->chosen) {
            *chosen = next.place;
            return true;
        }
    }
    return false;
}

bool go_list_point(go_list *self, const go_list_layout *layout, rw_vec2 at)
{
    const uint32_t row = panel_row_at(&layout->rows, at);
    if (row == NONE || row == 0) {
        return false;
    }
    self->chosen = layout->first + row - 1;
    return true;
}

void go_list_draw(const go_list *self, canvas *sheet, rectangle space, const scene *shown, const survey *found,
                  go_list_layout *layout)
{
    // A finding may take three lines, so only this many are shown above the chosen one.
    const size_t above = (size_t)greater((space.max.y - space.min.y) / line_height(sheet) / 4 - 1, 0);
    layout->first = self->chosen > above ? self->chosen - above : 0;
    panel rows = {.layout = &layout->rows};
    panel_add(&rows, ROW_NOTICE, "Go to", "%s|%s", self->typed, self->typed[0] ? "" : "   type, or choose one");
    entry next;
    size_t row = 0;
    for (size_t number = 0; next_match(self, shown, found, &number, &next); row++) {
        if (row >= layout->first) {
            panel_add(&rows, row == self->chosen ? ROW_CHOSEN : ROW_PLAIN, next.kind, "%s", next.name);
        }
    }
    if (row == 0) {
        panel_add(&rows, ROW_PLAIN, " ", "nothing has that name");
    }
    space.max.x = lesser(space.max.x, space.min.x + 46 * sheet->text_size);
    panel_draw(&rows, sheet, space, (rw_vec2){0, 0});
}
