// The rooms and storeys of a model, as places that a body can be in, and that a user can name.
#ifndef ANALYSIS_PLACES_H
#define ANALYSIS_PLACES_H

#include "base/report.h"
#include "model/collider.h"

#include <roomwalk/shapes2d.h>

typedef struct {
    uint32_t element;
    rw_box bounds;
    const char *name;
    double area;         // in plan
    size_t first, count; // of `corners`: three for each face that is not upright
} room;

typedef struct {
    uint32_t element; // NONE for one that the model does not name
    double height;
} level;

typedef LIST(level) level_list;

// Zeroed, there are none.
typedef struct {
    LIST(room) rooms; // by name
    LIST(rw_vec2) corners;
    level_list levels; // from the lowest up
} places;

// False when out of memory. Free it even then.
bool places_create(const model *source, const geometry *merged, places *made);
void places_free(places *self);

// Whether a point is over or under the room's outline.
bool room_covers(const places *self, const room *which, rw_vec3 point);

// The middle of its bounds, on its floor.
rw_vec3 room_middle(const room *which);

// A point over its floor, for a label or a visit: the middle, unless it bends round that.
rw_vec3 room_point(const places *self, const room *which);
// The smallest that feet are in, or null.
const room *room_at(const places *self, rw_vec3 feet);

// For a model that names no storeys, so that there is always one: the heights that have most floor with headroom, at
// least a body's height apart.
bool places_guess_levels(places *self, const collider *solid, rw_box focus, double body_height);

enum { PLACE_NAME_SIZE = 256 };

void name_level(const places *self, const model *source, size_t number, char name[PLACE_NAME_SIZE]);

// The one that feet at this height are on. There must be one.
size_t level_at(const level_list *levels, double height);

typedef enum { GOAL_POINT, GOAL_ROOM, GOAL_LEVEL } goal_kind;

typedef struct {
    goal_kind kind;
    size_t number; // of the room or level
    rw_vec3 point;
    char name[PLACE_NAME_SIZE];
} goal;

// Reads X,Y,Z, or the name, number or id of a room or storey, or enough of one name to tell it from the others.
bool find_goal(const places *self, const model *source, const char *words, goal *found, report *out);

#endif
