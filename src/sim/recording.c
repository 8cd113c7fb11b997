#include "recording.h"
#include "base/text.h"

#include <math.h>

// Seventeen digits bring a double back unchanged.
void record_flush(FILE *file, stretch *pending)
{
    const tick_input *input = &pending->input;
    if (pending->ticks == 0) {
        return;
    }
    fprintf(file, "%.10g", round(pending->ticks * 1e4 / TICKS_PER_SECOND) / 1e4);
    for (key which = KEY_UP; which < KEY_COUNT; which++) {
        if (has_key(input->keys, which)) {
            fprintf(file, " %s", KEY_NAMES[which]);
        }
    }
    if (input->turn != 0 || input->tilt != 0) {
        fprintf(file, " Look=%.17g,%.17g", input->turn, input->tilt);
    }
    if (input->ahead != 0 || input->right != 0) {
        fprintf(file, " Move=%.17g,%.17g", input->ahead, input->right);
    }
    if (input->speed > 0) {
        fprintf(file, " Speed=%.17g", input->speed);
    }
    if (input->teleports) {
        fprintf(file, " Goto=%.17g,%.17g,%.17g", input->destination.x, input->destination.y, input->destination.z);
    }
    fputs(input->shows_all ? " Show=all" : "", file);
    fputs(input->hides ? " Hide=" : "", file);
    for (const char *c = input->hides; c && *c; c++) {
        fprintf(file, ends_word(*c) || *c == '%' ? "%%%02X" : "%c", *c);
    }
    fputc('\n', file);
    pending->ticks = 0;
}

void record_tick(FILE *file, stretch *pending, tick_input input)
{
    input.keys &= RECORDED_KEYS;
    const tick_input *last = &pending->input;
    if (has_event(&input) || input.keys != last->keys || input.turn != last->turn || input.tilt != last->tilt ||
        input.ahead != last->ahead || input.right != last->right || input.speed != last->speed) {
        record_flush(file, pending);
    }
    if (pending->ticks++ == 0) {
        pending->input = input;
    }
}
