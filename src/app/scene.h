// A model made ready to walk, and the work of making it so.
#ifndef APP_SCENE_H
#define APP_SCENE_H

#include "analysis/places.h"
#include "base/path.h"
#include "options.h"
#include "render/model_view.h"
#include "sim/playback.h"
#include "sim/player.h"

// Each takes more work than the one before.
typedef enum { FOR_LISTING, FOR_FACTS, FOR_WALKING, FOR_DRAWING } scene_purpose;

// Zeroed, it is empty.
typedef struct {
    char path[PATH_SIZE]; // or "the built-in room"
    model source;
    geometry merged;
    rw_box focus; // round what matters of it
    ground round;
    collider colliders[COLLIDER_COUNT];
    places named;
    playback show;
    player visitor;
    drawing_data drawing; // until the graphics card takes it
} scene;

// Reads `out->path`, or the built-in room if `given` has no path. It can be cancelled through `out`.
bool scene_prepare(scene *made, const options *chosen, const model_options *given, scene_purpose purpose, report *out);

// Frees the scene itself too. Takes null.
void scene_destroy(scene *self);

#endif
