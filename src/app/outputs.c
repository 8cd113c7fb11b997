#include "outputs.h"
#include "analysis/plan_svg.h"
#include "sim/trace.h"

#include <errno.h>

// However the program dies, a live recording lacks at most this much.
enum { SAVE_TICKS = TICKS_PER_SECOND / 2 };

bool outputs_open(run_outputs *self, const options *chosen, bool is_live)
{
    *self = (run_outputs){.is_live = is_live};
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        self->files[i] = chosen->outputs[i] ? output_open(chosen->outputs[i]) : NULL;
        if (chosen->outputs[i] && !self->files[i]) {
            return false;
        }
    }
    if (is_live && self->files[OUTPUT_RECORD]) {
        // So that the file never ends in half a line.
        setvbuf(output_stream(self->files[OUTPUT_RECORD]), NULL, _IOLBF, BUFSIZ);
    }
    return true;
}

static void extend_trail(run_outputs *self, const player *visitor)
{
    output *plan = self->files[OUTPUT_PLAN];
    if (plan &&
        !trail_extend(&self->walked, (trail_point){rw_walker_state(visitor->walker).body.feet, visitor->has_leapt})) {
        output_fail(plan, ENOMEM);
    }
}

void outputs_enter(run_outputs *self, const player *visitor, bool is_first)
{
    self->walked.count = 0;
    extend_trail(self, visitor);
    if (is_first && self->files[OUTPUT_TRACE]) {
        trace_write_header(output_stream(self->files[OUTPUT_TRACE]));
        trace_write_row(output_stream(self->files[OUTPUT_TRACE]), 0, visitor);
    }
}

static void add_to_recording(run_outputs *self, const tick_input *input, const player *visitor)
{
    output *recording = self->files[OUTPUT_RECORD];
    record_tick(output_stream(recording), &self->unrecorded, *input);
    if (!self->is_live) {
        return;
    }
    // Time spent standing can wait, and then makes one line.
    self->has_unsaved_moves |= !player_is_still(visitor) || visitor->has_leapt || input->keys != 0;
    if (self->has_unsaved_moves && self->tick % SAVE_TICKS == 0) {
        record_flush(output_stream(recording), &self->unrecorded);
        output_publish(recording);
        self->has_unsaved_moves = false;
    }
}

bool outputs_add_tick(run_outputs *self, const tick_input *input, const player *visitor)
{
    self->tick++;
    if (self->files[OUTPUT_RECORD]) {
        add_to_recording(self, input, visitor);
    }
    if (self->files[OUTPUT_TRACE]) {
        trace_write_row(output_stream(self->files[OUTPUT_TRACE]), self->tick, visitor);
    }
    extend_trail(self, visitor);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (self->files[i] && !output_is_sound(self->files[i])) {
            return false;
        }
    }
    return true;
}

void outputs_flush_trace(const run_outputs *self)
{
    if (self->files[OUTPUT_TRACE]) {
        fflush(output_stream(self->files[OUTPUT_TRACE]));
    }
}

void outputs_drop(run_outputs *self, output_kind kind)
{
    output_discard(self->files[kind]);
    self->files[kind] = NULL;
}

static void write_plan(const run_outputs *self, const scene *open)
{
    const player *visitor = &open->visitor;
    floor_plan plan;
    const plan_source source = scene_plan_source(open);
    if (!plan_create(&source, player_floor(visitor), &plan)) {
        plan_destroy(&plan);
        output_fail(self->files[OUTPUT_PLAN], ENOMEM);
        return;
    }
    const plan_sheet sheet = {.plan = &plan,
                              .common_extent = plan_common_extent(&source),
                              .cut = &open->colliders[COLLIDER_BLOCKING],
                              .title = path_base_name(open->path),
                              .walked = &self->walked,
                              .walker = &visitor->now};
    plan_write_svg(output_stream(self->files[OUTPUT_PLAN]), &sheet);
    plan_destroy(&plan);
}

bool outputs_save(run_outputs *self, const scene *open)
{
    if (self->files[OUTPUT_RECORD]) {
        record_flush(output_stream(self->files[OUTPUT_RECORD]), &self->unrecorded);
    }
    if (self->files[OUTPUT_PLAN]) {
        write_plan(self, open);
    }
    bool is_saved = true;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        is_saved &= output_commit(self->files[i]);
        self->files[i] = NULL;
    }
    return is_saved;
}

void outputs_close(run_outputs *self)
{
    for (output_kind kind = OUTPUT_RECORD; kind < OUTPUT_COUNT; kind++) {
        outputs_drop(self, kind);
    }
    free(self->walked.at);
}
