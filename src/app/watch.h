// Notices when a model, or any file that it uses, has been saved again and has then been left alone for a moment.
#ifndef APP_WATCH_H
#define APP_WATCH_H

#include "base/path.h"
#include "model/model.h"

// Zeroed, it has not begun.
typedef struct {
    uint64_t named, used; // stamps of the files that the user named, and of all that the model uses, as they were read
    uint64_t last_seen;
    double next_look;
} watch;

// Before the files are read, so that a save during the reading is not missed.
uint64_t watch_stamp(const path_list *files);
// For a model that has been read, or that stays after a newer version has failed. With a stamp of 0 it has changed.
void watch_begin(watch *self, uint64_t stamp, const model *source);
// Whether a file has been saved since the last look, as it may be during a reload.
bool watch_is_behind(const watch *self, const path_list *files, const model *source);
// It is cheap enough for every frame.
bool watch_has_changed(watch *self, const path_list *files, const model *source, double now);

#endif
