#include "run.h"

#include <errno.h>
#include <inttypes.h>

bool run_open(run *walk, const options *chosen)
{
    *walk = (run){.chosen = chosen};
    report news = {.path = chosen->replay};
    if (chosen->replay && !replay_load(&walk->script, &news)) {
        say("%s", news.error);
        return false;
    }
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (chosen->outputs[i] && !output_open(&walk->outputs[i], chosen->outputs[i])) {
            return false;
        }
    }
    return true;
}

// A tab and six decimals. printf takes several times as long as the rest of a tick, and writes "-0.000000".
static char *put_decimal(char *at, double value)
{
    if (!(fabs(value) < 1e12)) {
        return at + sprintf(at, "\t%.6e", value);
    }
    const long long millionths = llrint(value * 1e6);
    char digits[24];
    int count = 0;
    for (long long left = llabs(millionths); left > 0 || count < 7; left /= 10) {
        digits[count++] = (char)('0' + left % 10);
    }
    *at++ = '\t';
    *at = '-';
    at += millionths < 0;
    while (count > 0) {
        *at = '.';
        at += count == 6;
        *at++ = digits[--count];
    }
    return at;
}

static void write_trace_row(run *walk)
{
    const viewpoint now = walk->self.now;
    const rw_vec3 eye = v3_add(now.eye, walk->place->model.origin);
    const double values[] = {eye.x, eye.y, eye.z, now.yaw, now.pitch};
    char row[192];
    char *at = row + sprintf(row, "%" PRIu64, walk->tick);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        at = put_decimal(at, values[i]);
    }
    at = stpcpy(at, rw_walker_state(walk->place->walker).grounded ? "\t1\n" : "\t0\n");
    fwrite(row, 1, (size_t)(at - row), walk->outputs[OUTPUT_TRACE].file);
}

// The last point follows the feet, and is left behind once it is a hand's breadth from the one before.
static bool extend_trail(run *walk)
{
    static const double SPACING = 0.1;
    trail *walked = &walk->walked;
    const rw_vec3 feet = rw_walker_state(walk->place->walker).body.feet;
    if (walk->self.has_leapt && !list_add(walked, v3((double)NAN, 0, 0))) {
        return false;
    }
    if (walked->count == 0) {
        return list_add(walked, feet);
    }
    const rw_vec3 *last = &walked->at[walked->count - 1];
    if (v3_square(v3_sub(*last, feet)) == 0) {
        return true;
    }
    walked->count -= walked->count > 1 && v3_length(v3_sub(last[0], last[-1])) < SPACING;
    return list_add(walked, feet);
}

static bool note_position(run *walk)
{
    if (walk->outputs[OUTPUT_TRACE].file) {
        write_trace_row(walk);
    }
    if (walk->outputs[OUTPUT_PLAN].file && !extend_trail(walk)) {
        walk->outputs[OUTPUT_PLAN].error = ENOMEM;
    }
    return output_is_sound(&walk->outputs[OUTPUT_TRACE]) && output_is_sound(&walk->outputs[OUTPUT_PLAN]);
}

void run_enter(run *walk, level *place)
{
    const bool is_first = !walk->place;
    level_destroy(walk->place);
    walk->place = place;
    walk->self = player_begin(walk->chosen, place);
    walk->walked.count = 0;
    if (is_first && walk->outputs[OUTPUT_TRACE].file) {
        fputs("tick\tx\ty\tz\tyaw\tpitch\tgrounded\n", walk->outputs[OUTPUT_TRACE].file);
    }
    if (is_first) {
        note_position(walk);
    }
}

bool run_tick(run *walk, tick_input input)
{
    output *record = &walk->outputs[OUTPUT_RECORD];
    if (record->file) {
        record_tick(record->file, &walk->unrecorded, input);
    }
    const bool is_recorded = output_is_sound(record);
    walk->pressed = input.keys & ~walk->keys;
    walk->switched ^= walk->pressed;
    walk->keys = input.keys;
    player_tick(&walk->self, &input, walk->pressed);
    walk->tick++;
    if (walk->self.notice) {
        say("at %.2f s: %s", (double)walk->tick / TICKS_PER_SECOND, walk->self.notice);
    }
    return note_position(walk) && is_recorded;
}

static void write_plan(run *walk, output *out)
{
    const level *place = walk->place;
    const rw_capsule body = rw_walker_state(place->walker).body;
    floor_plan plan;
    if (!plan_create(place->world, v3(body.feet.x, floor_under(place->world, body), body.feet.z), walk->chosen->height,
                     &plan)) {
        out->error = ENOMEM;
        return;
    }
    plan_write_svg(out->file, &plan, &place->model, file_base_name(place->path), &walk->walked, walk->self.now);
    output_is_sound(out);
    plan_destroy(&plan);
}

bool run_save(run *walk)
{
    if (walk->outputs[OUTPUT_RECORD].file) {
        record_flush(walk->outputs[OUTPUT_RECORD].file, &walk->unrecorded);
        output_is_sound(&walk->outputs[OUTPUT_RECORD]);
    }
    if (walk->outputs[OUTPUT_PLAN].file) {
        write_plan(walk, &walk->outputs[OUTPUT_PLAN]);
    }
    bool saved = true;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        saved &= output_commit(&walk->outputs[i]);
    }
    return saved;
}

void run_end(run *walk)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        output_discard(&walk->outputs[i]);
    }
    level_destroy(walk->place);
    replay_free(&walk->script);
    free(walk->walked.at);
}
