// A model made ready to walk, and the loading of one in the background.
#ifndef APP_LEVEL_H
#define APP_LEVEL_H

#include "options.h"
#include "render/batches.h"
#include "scene/start.h"
#include "system.h"

typedef struct {
    char path[PATH_MAX]; // or "the built-in room"
    scene model;
    rw_world *world;
    batches sorted;    // empty unless it is to be drawn
    rw_walker *walker; // at the start
    viewpoint start;
    rw_mode mode;
} level;

// Takes null.
void level_destroy(level *place);

typedef struct {
    const options *chosen;
    model_options model;
    bool is_drawn;
    level *result;
    report news;
    task job;
    double started;
    bool has_shown_progress;
} level_load;

void level_load_start(level_load *load, const options *chosen, model_options model, bool is_drawn);

// Waits up to `seconds`, and shows progress on the terminal if the load is a slow one. True once it has ended.
bool level_load_wait(level_load *load, double seconds);

// Whether it has run long enough to show progress, and if so the words for that.
bool level_load_progress(const level_load *load, char words[MESSAGE_SIZE]);

// After the load has ended: the level, or null, having said why.
level *level_load_take(level_load *load);

#endif
