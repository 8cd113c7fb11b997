// The work of making a scene from files.
#ifndef APP_PREPARATION_H
#define APP_PREPARATION_H

#include "options.h"
#include "render/model_view.h"

// Each takes more work than the one before.
typedef enum { FOR_LISTING, FOR_FACTS, FOR_WALKING, FOR_DRAWING } scene_purpose;

typedef struct {
    const options *chosen;
    model_options given;
    scene_purpose purpose;
    report out; // through which it can be cancelled
    scene *made;
    drawing_data drawing; // only FOR_DRAWING
} preparation;

// Fills a zeroed scene from the files, or from the built-in room if there are none.
bool prepare_scene(preparation *work);

typedef struct {
    bool has_start, is_in_quake_map;
    transform start; // of a start node, in the file's coordinates
} model_hints;

// For prepare_scene: reads the files into the scene's model, geometry and focus.
bool read_models(preparation *work, model_hints *hints);

#endif
