#include "replay.h"
#include "collision/vec.h"
#include "scene/text.h"

#include <errno.h>

enum { MAX_MEGABYTES = 256, MAX_DAYS = 7, SECONDS_PER_DAY = 86400 };

static bool parse_setting(bytes word, size_t name_length, tick_input *input)
{
    const bytes setting = {word.at, name_length};
    const bytes value = {word.at + name_length + 1, word.size - name_length - 1};
    double v[3] = {0};
    if (word_is(setting, "Look") && parse_numbers(value, ',', v, 2)) {
        input->turn = v[0];
        input->tilt = v[1];
    } else if (word_is(setting, "Speed") && parse_numbers(value, ' ', v, 1) && v[0] > 0 && v[0] <= MAX_SPEED) {
        input->speed = v[0];
    } else if (word_is(setting, "Goto") && parse_numbers(value, ',', v, 3)) {
        input->teleports = true;
        input->destination = v3(v[0], v[1], v[2]);
    } else {
        return false;
    }
    return true;
}

static bool parse_word(text *in, bytes word, tick_input *input)
{
    for (key which = KEY_UP; which < KEY_COUNT; which++) {
        if (word_is(word, KEY_NAMES[which])) {
            input->keys |= KEY_BIT(which);
            return true;
        }
    }
    const char *sign = memchr(word.at, '=', word.size);
    if (sign) {
        return parse_setting(word, (size_t)(sign - word.at), input) ||
               fail_at(in->out, in->line, "\"%.*s\" is not Look=YAW,PITCH, Speed=M/S (up to 1000) or Goto=X,Y,Z",
                       WORD(word));
    }
    return fail_at(in->out, in->line,
                   "unknown key \"%.*s\"; use names such as Up, Left or PageDown, with blanks between them",
                   WORD(word));
}

bool replay_parse(bytes content, replay *script, report *out)
{
    text in;
    double total = 0;
    for (bool is_open = text_open(content, out, &in); is_open && text_find_line(&in); text_skip_line(&in)) {
        const text start = in;
        double seconds = 0;
        if (!text_try_number(&in, &seconds) || seconds < 0) {
            in = start;
            return text_expected(&in, "a number of seconds, zero or more");
        }
        total += seconds;
        if (total > MAX_DAYS * SECONDS_PER_DAY) {
            return fail_at(out, in.line, "the replay is past the limit of %d days; shorten it", MAX_DAYS);
        }
        stretch added = {.ticks = (uint32_t)lround(seconds * TICKS_PER_SECOND)};
        for (bytes word; (word = text_word(&in)).size > 0;) {
            if (!parse_word(&in, word, &added.input)) {
                return false;
            }
        }
        if (added.ticks > 0 && !list_add(&script->stretches, added)) {
            return fail_memory(out);
        }
    }
    return !out->error[0];
}

bool replay_load(replay *script, report *out)
{
    enum { BLOCK = 65536 };
    const bool is_piped = strcmp(out->path, "-") == 0;
    FILE *file = is_piped ? stdin : fopen(out->path, "re");
    out->path = is_piped ? "standard input" : out->path;
    LIST(char) content = {0};
    bool read = file != NULL;
    while (read && !feof(file)) {
        read = (list_reserve(&content, BLOCK + 1) || fail_memory(out)) &&
               (content.count <= (size_t)MAX_MEGABYTES << 20 ||
                fail(out, "the replay is past the limit of %d MB; shorten it", MAX_MEGABYTES));
        if (read) {
            content.count += fread(content.at + content.count, 1, BLOCK, file);
            content.at[content.count] = 0;
            read = !ferror(file);
        }
    }
    read = (read || fail(out, "cannot read the replay: %s", strerror(errno))) &&
           replay_parse((bytes){content.at, content.count}, script, out);
    if (file && !is_piped) {
        fclose(file);
    }
    free(content.at);
    return read;
}

void replay_free(replay *script)
{
    free(script->stretches.at);
}

bool replay_next(replay *script, tick_input *input)
{
    if (script->next == script->stretches.count) {
        return false;
    }
    const stretch *current = &script->stretches.at[script->next];
    *input = current->input;
    input->teleports &= script->played == 0;
    if (++script->played == current->ticks) {
        script->next++;
        script->played = 0;
    }
    return true;
}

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
    if (input->speed > 0) {
        fprintf(file, " Speed=%.17g", input->speed);
    }
    if (input->teleports) {
        fprintf(file, " Goto=%.17g,%.17g,%.17g", input->destination.x, input->destination.y, input->destination.z);
    }
    fputc('\n', file);
    pending->ticks = 0;
}

void record_tick(FILE *file, stretch *pending, tick_input input)
{
    input.keys &= RECORDED_KEYS;
    const tick_input *last = &pending->input;
    if (input.teleports || input.keys != last->keys || input.turn != last->turn || input.tilt != last->tilt ||
        input.speed != last->speed) {
        record_flush(file, pending);
    }
    if (pending->ticks++ == 0) {
        pending->input = input;
    }
}
