// Prepares a scene in the background, with progress, for as long as it is wanted.
#ifndef APP_LOAD_H
#define APP_LOAD_H

#include "preparation.h"

typedef struct load load;

// The options must outlive the load. Says why if it fails, and returns null.
load *load_start(const options *chosen, const model_options *given, scene_purpose purpose);

// Waits up to `seconds`, and shows progress on the terminal if the load is a slow one. True once it has ended.
bool load_wait(load *self, double seconds);

// Whether it has run long enough to show progress, and if so the words for that.
bool load_progress(const load *self, char words[MESSAGE_SIZE]);

// The first file's path, or "the built-in room".
const char *load_path(const load *self);

// After the load has ended: its scene, with what was assumed in `message`; or null, with why not, which it also says.
scene *load_take(load *self, char message[MESSAGE_SIZE]);

// What the graphics card is to take, which lasts as long as the load.
drawing_data *load_drawing(load *self);
const model_options *load_given(const load *self);

// Cancels it if it is still running, and waits for it to notice. Takes null.
void load_destroy(load *self);

// Loads and waits. Null if that fails, having said why. A signal meanwhile ends the program.
scene *load_now(const options *chosen, const model_options *given, scene_purpose purpose);

#endif
