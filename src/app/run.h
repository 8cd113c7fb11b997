// One run of the program, from the first tick to the files written at its end. The window and --headless share it.
#ifndef APP_RUN_H
#define APP_RUN_H

#include "output.h"
#include "player.h"
#include "render/plan_svg.h"
#include "replay.h"

typedef struct {
    const options *chosen;
    level *place;
    player self;
    uint64_t tick;
    key_set keys, pressed; // in the last tick; and of those, the ones that were up before it
    key_set switched;      // the keys that have been pressed an odd number of times
    replay script;
    stretch unrecorded;
    trail walked;
    output outputs[OUTPUT_COUNT];
} run;

// Reads the replay and opens the outputs, so that a fault in either shows before any work is done. Says why if it
// fails. End the run even then.
bool run_open(run *walk, const options *chosen);

// Takes the level, in place of any earlier one.
void run_enter(run *walk, level *place);

// False once an output cannot be written.
bool run_tick(run *walk, tick_input input);

// Writes the plan and commits every output. The screenshot must have been written or discarded. Says why if it fails.
bool run_save(run *walk);

// Discards the outputs that were not saved.
void run_end(run *walk);

#endif
