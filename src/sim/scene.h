// A model made ready to walk: its colliders, its places, what moves in it, and the player.
#ifndef SIM_SCENE_H
#define SIM_SCENE_H

#include "analysis/opening/ground.h"
#include "analysis/plan.h"
#include "base/path.h"
#include "door_play.h"
#include "playback.h"
#include "player.h"

// Zeroed, nothing is hidden.
typedef struct {
    LIST(uint32_t) elements;
    element_role *roles; // that the instances and then the elements had
    rw_vec3 safe_eye;    // where the player was before the first
} hiding;

// Zeroed, it is empty. Its parts point at each other, so it stays where it is in memory.
typedef struct {
    char path[PATH_SIZE]; // of its first file, or "the built-in room"
    model source;
    geometry merged;
    rw_box focus; // round what matters of it
    ground round;
    door_leaves doors;
    places named;
    collider colliders[COLLIDER_COUNT];
    playback show;
    door_play swings;
    hiding hidden;
    player visitor;
    string_pool parcel; // the model, if a page is to be made of it
} scene;

// Frees the scene itself too. Takes null.
void scene_destroy(scene *self);

static inline size_t scene_movers(const scene *self)
{
    return self->show.joints.count + self->doors.count;
}

// Takes a mover's faces from rest to where they are, a share of the way through the last tick.
transform scene_motion(const scene *self, uint32_t mover, double share);
// Whether a tick with no input would leave the picture as it is.
bool scene_is_still(const scene *self);
plan_source scene_plan_source(const scene *self);

typedef struct {
    uint32_t element; // NONE for the ground
    rw_vec3 point;
    bool is_met;
    bool is_on_open_door;
} sighting;

// What a ray meets first.
sighting scene_look(const scene *self, rw_vec3 origin, rw_vec3 direction);

// NONE if no element has it.
uint32_t scene_find_id(const scene *self, const char *id);
// By element, whether it is that one or lies within it. The caller frees it. Null when out of memory.
bool *elements_within(const model *source, uint32_t outer);

// These build the colliders again, so nothing else may be reading them. If one fails, the scene cannot be used.
rw_status scene_hide(scene *self, const uint32_t *elements, size_t count);
// A body that is then inside something goes back to where it was before the first was hidden.
rw_status scene_show_all(scene *self);

#endif
