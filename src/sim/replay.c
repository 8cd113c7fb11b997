#include "replay.h"
#include "base/text.h"
#include "base/vec.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

enum { MAX_MEGABYTES = 256, MAX_DAYS = 7, SECONDS_PER_DAY = 86400 };

// With each %XX undone. The replay owns it. Null when out of memory.
static const char *keep_id(replay *script, bytes escaped)
{
    char *id = calloc(escaped.size + 1, 1);
    if (!id || !list_add(&script->ids, id)) {
        free(id);
        return NULL;
    }
    for (size_t from = 0, to = 0; from < escaped.size; from++, to++) {
        const char *at = escaped.at + from;
        id[to] = *at;
        if (*at == '%' && escaped.size - from > 2 && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            id[to] = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
            from += 2;
        }
    }
    return id;
}

static bool parse_setting(replay *script, bytes word, size_t name_length, tick_input *input)
{
    const bytes setting = {word.at, name_length};
    const bytes value = {word.at + name_length + 1, word.size - name_length - 1};
    double v[3] = {0};
    if (word_is(setting, "Look") && parse_numbers(value, ',', v, 2)) {
        input->turn = v[0];
        input->tilt = v[1];
    } else if (word_is(setting, "Move") && parse_numbers(value, ',', v, 2) && fabs(v[0]) <= 1 && fabs(v[1]) <= 1) {
        input->ahead = v[0];
        input->right = v[1];
    } else if (word_is(setting, "Speed") && parse_numbers(value, ' ', v, 1) && v[0] > 0 && v[0] <= MAX_SPEED) {
        input->speed = v[0];
    } else if (word_is(setting, "Goto") && parse_numbers(value, ',', v, 3)) {
        input->teleports = true;
        input->destination = v3(v[0], v[1], v[2]);
    } else if (word_is(setting, "Show") && word_is(value, "all")) {
        input->shows_all = true;
    } else if (word_is(setting, "Hide") && value.size > 0 && !input->hides) {
        input->hides = keep_id(script, value);
        return input->hides != NULL;
    } else {
        return false;
    }
    return true;
}

static bool parse_word(replay *script, text *in, bytes word, tick_input *input)
{
    for (key which = KEY_UP; which < KEY_COUNT; which++) {
        if (word_is(word, KEY_NAMES[which])) {
            input->keys |= KEY_BIT(which);
            return true;
        }
    }
    const char *sign = memchr(word.at, '=', word.size);
    if (sign) {
        return parse_setting(script, word, (size_t)(sign - word.at), input) ||
               fail_at(
                   in->out, in->line,
                   "\"%.*s\" is not Look=YAW,PITCH, Move=AHEAD,RIGHT (-1 to 1), Speed=M/S (up to 1000), Goto=X,Y,Z, "
                   "Show=all or the line's one Hide=ID",
                   WORD(word));
    }
    return fail_at(in->out, in->line,
                   "unknown key \"%.*s\"; use names such as Up, Left or PageDown, with blanks between them",
                   WORD(word));
}

typedef struct {
    replay *script;
    tick_input carried; // what lines too short for a tick do once, which waits for the next tick
    key_set last_line;
} line_joiner;

static key_set presses_of(key_set keys)
{
    return keys & ~HELD_KEYS;
}

static bool does_anything_once(const tick_input *input)
{
    return presses_of(input->keys) != 0 || input->speed > 0 || has_event(input);
}

// What `later` does once takes the place of what `input` does.
static void add_once_only(tick_input *input, const tick_input *later)
{
    input->keys |= presses_of(later->keys);
    if (later->speed > 0) {
        input->speed = later->speed;
    }
    if (later->teleports) {
        input->teleports = true;
        input->destination = later->destination;
    }
    input->hides = later->hides ? later->hides : input->hides;
    input->shows_all |= later->shows_all;
}

static bool add_stretch(replay *script, tick_input input, uint32_t ticks)
{
    return ticks == 0 || list_add(&script->stretches, (stretch){input, ticks});
}

// Gives what is carried a tick of its own.
static bool flush_carried(line_joiner *lines)
{
    const tick_input carried = lines->carried;
    lines->carried = (tick_input){0};
    return add_stretch(lines->script, carried, does_anything_once(&carried) ? 1 : 0);
}

// A second press needs a tick in which the key is up, and a tick acts on its keys before its Goto.
static bool keep_order(line_joiner *lines, key_set keys)
{
    const key_set pressed = presses_of(keys) & ~lines->last_line;
    lines->last_line = keys;
    if (((pressed & lines->carried.keys) != 0 || (pressed != 0 && lines->carried.teleports)) && !flush_carried(lines)) {
        return false;
    }
    const replay *script = lines->script;
    const bool is_still_down =
        script->stretches.count > 0 && (pressed & list_last(&script->stretches)->input.keys) != 0;
    return add_stretch(lines->script, (tick_input){0}, is_still_down ? 1 : 0);
}

static bool add_line(line_joiner *lines, stretch line)
{
    const bool changes_world = line.input.hides || line.input.shows_all;
    if ((changes_world && !flush_carried(lines)) || !keep_order(lines, line.input.keys)) {
        return false;
    }
    if (line.ticks == 0) {
        add_once_only(&lines->carried, &line.input);
        return true;
    }
    if (!does_anything_once(&lines->carried)) {
        return add_stretch(lines->script, line.input, line.ticks);
    }
    tick_input first = line.input;
    add_once_only(&lines->carried, &line.input);
    add_once_only(&first, &lines->carried);
    lines->carried = (tick_input){0};
    clear_events(&line.input);
    return add_stretch(lines->script, first, 1) && add_stretch(lines->script, line.input, line.ticks - 1);
}

bool replay_parse(bytes content, replay *script, report *out)
{
    line_joiner lines = {.script = script};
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
            if (!parse_word(script, &in, word, &added.input)) {
                return false;
            }
        }
        if (!add_line(&lines, added)) {
            return fail_memory(out);
        }
    }
    return !out->error[0] && (flush_carried(&lines) || fail_memory(out));
}

bool replay_load(replay *script, report *out)
{
    enum { BLOCK = 65536 };
    const bool is_piped = strcmp(out->path, "-") == 0;
    FILE *file = is_piped ? stdin : fopen(out->path, "rb");
    if (is_piped) {
        out->path = "standard input";
    }
    LIST(char) content = {0};
    bool read = file != NULL;
    while (read && !feof(file)) {
        read = (list_reserve(&content, BLOCK + 1) || fail_memory(out)) &&
               (content.count <= (size_t)MAX_MEGABYTES << 20 ||
                fail(out, "the replay is past the limit of %d MB; shorten it", MAX_MEGABYTES));
        if (read) {
            content.count += fread(list_end(&content), 1, BLOCK, file);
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
    for (size_t i = 0; i < script->ids.count; i++) {
        free(script->ids.at[i]);
    }
    free((void *)script->ids.at);
}

bool replay_next(replay *script, tick_input *input)
{
    if (script->next == script->stretches.count) {
        return false;
    }
    const stretch *current = &script->stretches.at[script->next];
    *input = current->input;
    if (script->played > 0) {
        clear_events(input);
    }
    if (++script->played == current->ticks) {
        script->next++;
        script->played = 0;
    }
    return true;
}
