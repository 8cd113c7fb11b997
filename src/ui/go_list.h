// The list of storeys, rooms and findings that G opens, which narrows as one types.
#ifndef UI_GO_LIST_H
#define UI_GO_LIST_H

#include "analysis/survey.h"
#include "panel.h"
#include "sim/scene.h"

// Zeroed, it is closed and blank.
typedef struct {
    bool is_open;
    char typed[PLACE_NAME_SIZE];
    size_t chosen; // among those that match
} go_list;

typedef struct {
    goal end;
    bool has_view; // to face on arriving
    viewpoint view;
} destination;

// Where it was last drawn.
typedef struct {
    panel_layout rows; // the first is the heading
    size_t first;      // of the matches
} go_list_layout;

// Chooses the row at that pixel. False if there is none.
bool go_list_point(go_list *self, const go_list_layout *layout, rw_vec2 at);

// In each of these the survey may be null.
void go_list_type(go_list *self, uint32_t character);
void go_list_erase(go_list *self);
void go_list_move(go_list *self, const scene *shown, const survey *found, int rows);
// False if nothing matches.
bool go_list_choice(const go_list *self, const scene *shown, const survey *found, destination *chosen);
void go_list_draw(const go_list *self, canvas *sheet, rectangle space, const scene *shown, const survey *found,
                  go_list_layout *layout);

#endif
