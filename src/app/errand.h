// A route or a survey that is worked out in the background, with progress, for as long as it is wanted.
#ifndef APP_ERRAND_H
#define APP_ERRAND_H

#include "analysis/survey.h"
#include "platform/task.h"
#include "sim/scene.h"

// Zeroed, it has not been started. It stays where it is in memory, and the scene's world must not change meanwhile.
typedef struct {
    task job;
    bool is_started, is_done;
    report out;
    site where;
    double started;
    bool has_shown_progress;

    goal end;
    rw_route *route; // for the caller to take
    bool has_no_route;
    survey result;
} errand;

// From where the player stands.
void errand_start_route(errand *self, const scene *open, const goal *end);

// From the start, for the player's present body.
void errand_start_survey(errand *self, const scene *open);

// Waits up to `seconds`, and shows progress on the terminal if it is slow. True once it is done; then `out.error` is
// empty unless it has failed.
bool errand_wait(errand *self, double seconds);

// Whether it has run long enough to show progress, and if so the words for that.
bool errand_progress(const errand *self, char words[MESSAGE_SIZE]);

// Cancels it, waits for it to notice, and leaves it as if zeroed.
void errand_clear(errand *self);

#endif
