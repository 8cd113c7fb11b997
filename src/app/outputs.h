// The files that a run writes: the recording and the trace as it goes, and the others at its end.
#ifndef APP_OUTPUTS_H
#define APP_OUTPUTS_H

#include "analysis/trail.h"
#include "platform/output.h"
#include "preparation.h"
#include "sim/recording.h"

// Zeroed, there are none.
typedef struct {
    output *files[OUTPUT_COUNT]; // null for those that were not asked for
    uint64_t tick;
    stretch unrecorded;
    bool is_live; // the walk cannot be had again, so the recording is saved as it goes
    bool has_unsaved_moves;
    trail walked;
} run_outputs;

// Opens them before any work is done, so that a fault shows at once. Says why if it fails. Close them even then.
bool outputs_open(run_outputs *self, const options *chosen, bool is_live);

// Notes where the player starts in a scene: the first, or one that takes its place.
void outputs_enter(run_outputs *self, const player *visitor, bool is_first);

// After a tick. False once an output cannot be written.
bool outputs_add_tick(run_outputs *self, const tick_input *input, const player *visitor);

// For a reader who follows the trace as it is written.
void outputs_flush_trace(const run_outputs *self);

// Discards one that will not hold what was asked for.
void outputs_drop(run_outputs *self, output_kind kind);

// Writes the plan and commits every output. The screenshot must have been written or dropped. Says why if it fails.
bool outputs_save(run_outputs *self, const scene *open);

// Discards those that were not saved.
void outputs_close(run_outputs *self);

#endif
