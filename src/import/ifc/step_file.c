#include "step_file.h"
#include "base/text.h"
#include "platform/task.h"

static const char FIRST_STATEMENT[] = "ISO-10303-21";
static const char LAST_STATEMENT[] = "END-ISO-10303-21";

enum { SECTION_SIZE = 4 << 20, ID_RUN = 8 };

// A stretch of the file that one thread tidies. Its copy goes to the same offset, as that is never longer.
typedef struct {
    const char *at, *end;
    char *to;
    LIST(step_entity) entities;
    bool is_whole; // it did not end within a statement
    bool has_last, has_failed;
} section;

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static const char *after_spaces(const section *in, const char *at)
{
    while (at < in->end && is_space(*at)) {
        at++;
    }
    return at;
}

// Whether "#123=" is next.
static bool starts_entity(const char *at)
{
    if (at[0] != '#' || !is_digit(at[1])) {
        return false;
    }
    at += 1 + strspn(at + 1, "0123456789");
    return at[strspn(at, " \t")] == '=';
}

// `in->at` is after the opening quote. Exporters forget to double the apostrophe in "Bob's room", so only one that a
// comma or bracket follows closes the string. One that is never closed ends with its entity's line.
static void copy_string(section *in)
{
    *in->to++ = STEP_QUOTE;
    while (in->at < in->end) {
        const char c = *in->at++;
        if (c == '\'' && *in->at == '\'') {
            in->at++;
        } else if (c == '\'') {
            const char *next = after_spaces(in, in->at);
            if (*next == ',' || *next == ')' || (next[0] == '/' && next[1] == '*')) {
                *in->to++ = STEP_QUOTE;
                return;
            }
        } else if (c == ';' && in->to[-1] == ')' && is_space(*in->at) && *in->at != ' ' &&
                   starts_entity(after_spaces(in, in->at))) {
            in->at--;
            return;
        }
        if ((unsigned char)c >= ' ' || c == '\t') {
            *in->to++ = c;
        }
    }
}

// `in->at` is at its star. False if it does not end.
static bool skip_comment(section *in)
{
    for (in->at++; in->at + 1 < in->end; in->at++) {
        if (in->at[0] == '*' && in->at[1] == '/') {
            in->at += 2;
            return true;
        }
    }
    in->at = in->end;
    return false;
}

// The characters that are copied as they are, which is nearly all.
static inline bool is_plain(char c)
{
    static const uint64_t BELOW_64 = 0x3FFull << '0' | 1ull << '#' | 1ull << '$' | 0x7Full << '(';
    return (unsigned char)c < 64 ? (BELOW_64 >> c & 1) != 0 : (unsigned char)c < 'a';
}

static void copy_plain(section *in)
{
    const char *at = in->at;
    char *to = in->to;
    while (at < in->end && is_plain(*at)) {
        *to++ = *at++;
    }
    in->at = at;
    in->to = to;
}

// Takes "#123" off the end of what has been copied. Zero if that is not there.
static uint64_t take_id(section *in, const char *start)
{
    enum { MAX_DIGITS = 18 };
    char *digits = in->to;
    while (digits > start && is_digit(digits[-1]) && in->to - digits < MAX_DIGITS) {
        digits--;
    }
    if (digits == start || digits[-1] != '#') {
        return 0;
    }
    uint64_t id = 0;
    for (const char *at = digits; at < in->to; at++) {
        id = 10 * id + (uint64_t)(*at - '0');
    }
    in->to = digits - 1;
    return id + 1;
}

// `id` is one more than the statement's own, and zero if it has none. Returns where the next statement starts.
static char *end_statement(section *in, const name_index *kinds, char *start, uint64_t id)
{
    *in->to = 0;
    const char *values = id > 0 ? strchr(start, '(') : NULL;
    if (!values || values - start > UINT16_MAX) {
        in->has_last |= strcmp(start, LAST_STATEMENT) == 0;
        in->to = start;
        return start;
    }
    const bytes name = {start, (size_t)(values - start)};
    // Entities come in runs of one kind.
    const step_entity *last = in->entities.count > 0 ? list_last(&in->entities) : NULL;
    const bool repeats = last && last->name_length == name.size && memcmp(step_name(last).at, name.at, name.size) == 0;
    const uint32_t kind = repeats ? last->kind : index_find(kinds, name);
    in->has_failed |= !list_add(
        &in->entities, (step_entity){values, id - 1, (uint16_t)(kind == NONE ? 0 : kind), (uint16_t)name.size});
    return ++in->to;
}

static void tidy_section(section *in, const name_index *kinds)
{
    char *start = in->to;
    uint64_t id = 0;
    bool is_in_comment = false;
    for (copy_plain(in); in->at < in->end && !in->has_last; copy_plain(in)) {
        const char c = *in->at++;
        if (c == ';' || c == '=') {
            // An equals sign also ends an entity whose semicolon was lost.
            const uint64_t next_id = c == '=' ? take_id(in, start) : 0;
            start = end_statement(in, kinds, start, id);
            id = next_id;
        } else if (c == '\'') {
            copy_string(in);
        } else if (c == '/' && *in->at == '*') {
            is_in_comment = !skip_comment(in);
        } else if (!is_space(c)) {
            *in->to++ = ascii_upper(c);
        }
    }
    in->is_whole = in->to == start && id == 0 && !is_in_comment;
    in->has_last |= bytes_equal((bytes){start, (size_t)(in->to - start)}, LAST_STATEMENT);
}

typedef struct {
    LIST(section) sections;
    const name_index *kinds;
    report *out;
} tidying;

static void tidy_job(void *context, size_t index, size_t worker)
{
    (void)worker;
    tidying *work = context;
    if (!work->out->is_cancelled) {
        tidy_section(&work->sections.at[index], work->kinds);
    }
}

// Cuts before lines that look like entities. Such a line may prove to be within a comment or a string.
static bool tidy_in_sections(tidying *work, bytes content, char *copy, size_t section_size)
{
    const char *end = content.at + content.size;
    for (const char *at = content.at; at < end;) {
        const char *next = (size_t)(end - at) > section_size ? at + section_size : end;
        while (next < end && !((next[-1] == '\n' || next[-1] == '\r') && starts_entity(next))) {
            next++;
        }
        char *to = copy + (at - content.at) + work->sections.count;
        if (!list_add(&work->sections, (section){.at = at, .end = next, .to = to})) {
            return fail_memory(work->out);
        }
        at = next;
    }
    parallel_for(work->sections.count, tidy_job, work);
    return report_may_continue(work->out);
}

static bool were_cuts_sound(const tidying *work)
{
    for (size_t i = 0; i + 1 < work->sections.count; i++) {
        if (!work->sections.at[i].is_whole) {
            return false;
        }
    }
    return true;
}

static void forget_sections(tidying *work)
{
    for (size_t i = 0; i < work->sections.count; i++) {
        free(work->sections.at[i].entities.at);
    }
    work->sections.count = 0;
}

static bool gather_entities(const tidying *work, step_file *file)
{
    size_t count = 0;
    bool has_last = false;
    bool has_memory = true;
    for (size_t i = 0; i < work->sections.count; i++) {
        count += work->sections.at[i].entities.count;
        has_last |= work->sections.at[i].has_last;
        has_memory &= !work->sections.at[i].has_failed;
    }
    if (!has_memory || count >= INT32_MAX || !list_reserve(&file->entities, count + 1)) {
        return fail_memory(work->out);
    }
    for (const section *part = work->sections.at; part < list_end(&work->sections); part++) {
        for (size_t i = 0; i < part->entities.count; i++) {
            file->entities.at[file->entities.count++] = part->entities.at[i];
        }
    }
    return has_last ||
           fail(work->out, "the file is cut short: it does not end in %s; export or download it again", LAST_STATEMENT);
}

// Ids that follow each other share a run of slots, as they are mostly looked up together.
static uint32_t *slot_for(const step_file *file, uint64_t id)
{
    for (size_t i = (size_t)(id / ID_RUN * 0x9E3779B97F4A7C15u >> 32) * ID_RUN + id % ID_RUN;; i += ID_RUN + 1) {
        uint32_t *slot = &file->slots[i & file->slot_mask];
        if (*slot == NONE || file->entities.at[*slot].id == id) {
            return slot;
        }
    }
}

static bool index_ids(step_file *file, report *out)
{
    file->slot_mask = ID_RUN - 1;
    while (file->slot_mask < 2 * file->entities.count) {
        file->slot_mask = 2 * file->slot_mask + 1;
    }
    file->slots = list_of_none(file->slot_mask + 1);
    for (uint32_t i = 0; file->slots && i < file->entities.count; i++) {
        uint32_t *slot = slot_for(file, file->entities.at[i].id);
        if (*slot == NONE) {
            *slot = i;
        }
    }
    return file->slots || fail_memory(out);
}

// A comment may come before the first statement.
static bool is_step(bytes content)
{
    enum { FURTHEST = 65536 };
    return bytes_contain((bytes){content.at, content.size < FURTHEST ? content.size : FURTHEST}, FIRST_STATEMENT) ||
           word_is((bytes){content.at, strcspn(content.at, "; ")}, FIRST_STATEMENT);
}

bool step_open(bytes content, const name_index *kinds, report *out, step_file *file)
{
    *file = (step_file){0};
    if (!text_open(content, out, &(text){0})) {
        return false;
    }
    if (!is_step(content)) {
        return fail(out, "it does not begin with %s, so it is cut short or is not what its name says", FIRST_STATEMENT);
    }
    // Each section has a byte to spare, for the zero after a last statement.
    file->text = malloc(content.size + content.size / SECTION_SIZE + 2);
    tidying work = {.kinds = kinds, .out = out};
    bool is_open = file->text ? tidy_in_sections(&work, content, file->text, SECTION_SIZE) : fail_memory(out);
    if (is_open && !were_cuts_sound(&work)) {
        forget_sections(&work);
        is_open = tidy_in_sections(&work, content, file->text, content.size);
    }
    is_open = is_open && gather_entities(&work, file);
    forget_sections(&work);
    free(work.sections.at);
    return is_open && index_ids(file, out);
}

void step_close(step_file *file)
{
    free(file->text);
    free(file->entities.at);
    free(file->slots);
}

const step_entity *step_find(const step_file *file, uint64_t id)
{
    const uint32_t number = *slot_for(file, id);
    return number == NONE ? NULL : &file->entities.at[number];
}
