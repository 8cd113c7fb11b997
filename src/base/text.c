#include "text.h"
#include "list.h"

#include <math.h>
#include <stdlib.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char DOS_END_OF_FILE = 0x1A;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == DOS_END_OF_FILE;
}

static bool is_break(char c)
{
    return c == '\n' || c == '\r';
}

static void take_break(text *in)
{
    const size_t returns = strspn(in->at, "\r");
    in->at += in->at[returns] == '\n' ? returns + 1 : 1;
    in->line++;
}

// Steps over a backslash that ends its line.
static bool take_continuation(text *in)
{
    const char *after = in->at + 1;
    while (is_blank(*after)) {
        after++;
    }
    if (!is_break(*after)) {
        return false;
    }
    in->at = after;
    take_break(in);
    return true;
}

// With no byte-order mark, it shows in ASCII letters that each come with a zero.
static bool is_utf16(bytes content)
{
    const char *at = content.at;
    const bool has_paired_zeros = content.size >= 4 && (at[0] == 0) != (at[1] == 0) && (at[2] == 0) != (at[3] == 0);
    return has_paired_zeros || bytes_start_with(content, "\xFF\xFE") || bytes_start_with(content, "\xFE\xFF");
}

bool text_open(bytes content, report *out, text *in)
{
    *in = (text){content.at, content.at + content.size, 1, out};
    if (is_utf16(content)) {
        return fail_at(out, 1, "the text is UTF-16; save it as UTF-8");
    }
    if (text_find_line(in) && *in->at == '<') {
        return fail_at(out, in->line, "this is an HTML or XML page; download the raw file instead");
    }
    return true;
}

bool text_at_line_end(text *in)
{
    do {
        while (is_blank(*in->at)) {
            in->at++;
        }
    } while (*in->at == '\\' && take_continuation(in));
    return is_break(*in->at) || *in->at == '#' || in->at == in->end;
}

void text_skip_line(text *in)
{
    bool in_comment = false;
    while (in->at < in->end && !is_break(*in->at)) {
        in_comment |= *in->at == '#';
        if (*in->at != '\\' || in_comment || !take_continuation(in)) {
            in->at += 1 + strcspn(in->at + 1, "\n\r\\#");
        }
    }
    if (in->at < in->end) {
        take_break(in);
    }
}

bool text_find_line(text *in)
{
    while (in->at < in->end) {
        // Files that were joined have a mark at the start of each.
        if (*in->at == BYTE_ORDER_MARK[0] && strncmp(in->at, BYTE_ORDER_MARK, 3) == 0) {
            in->at += 3;
        }
        if (!text_at_line_end(in)) {
            return true;
        }
        text_skip_line(in);
    }
    return false;
}

bytes text_word(text *in)
{
    if (text_at_line_end(in)) {
        return (bytes){in->at, 0};
    }
    const char *start = in->at++;
    while ((unsigned char)*in->at > ' ' && *in->at != '#') {
        in->at++;
    }
    return (bytes){start, (size_t)(in->at - start)};
}

bytes text_rest(text *in)
{
    while (is_blank(*in->at)) {
        in->at++;
    }
    // Names such as "Material #25" and "Paint #FF0000" are common.
    const char *start = in->at;
    while (*in->at && !is_break(*in->at) && !(is_blank(in->at[0]) && in->at[1] == '#' && ends_word(in->at[2]))) {
        in->at++;
    }
    const char *end = in->at;
    while (end > start && is_blank(end[-1])) {
        end--;
    }
    return (bytes){start, (size_t)(end - start)};
}

static bool parse_slowly(const char *start, const char *end, double *value)
{
    char copy[400];
    const size_t length = (size_t)(end - start);
    if (length >= sizeof copy) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        copy[i] = (char)(start[i] == ',' ? '.' : start[i]);
    }
    copy[length] = 0;
    char *stop = NULL;
    *value = strtod(copy, &stop);
    return !*stop && isfinite(*value);
}

// Up to 15 digits over a power of ten are both exact doubles, so their quotient is what strtod would give, in a
// tenth of the time. That is most of the cost of a large text file.
bool text_try_number(text *in, double *value)
{
    static const double POWERS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (text_at_line_end(in)) {
        return false;
    }
    const char *at = is_sign(*in->at) ? in->at + 1 : in->at;
    uint64_t digits = 0;
    size_t count = 0;
    size_t decimals = 0;
    for (; is_digit(*at); at++, count++) {
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    if (*at == '.' || (*at == ',' && is_digit(at[1]))) {
        for (at++; is_digit(*at); at++, decimals++) {
            digits = digits * 10 + (uint64_t)(*at - '0');
        }
    }
    count += decimals;
    const bool has_exponent = *at == 'e' || *at == 'E';
    if (has_exponent) {
        at += 1 + strspn(at + 1, "+-0123456789");
    }
    // "1.#QNAN" is how Windows prints NaN, and not a comment.
    if (count == 0 || !ends_word(*at) || (*at == '#' && at[-1] == '.')) {
        return false;
    }
    if (!has_exponent && count <= 15) {
        *value = (*in->at == '-' ? -(double)digits : (double)digits) / POWERS[decimals];
    } else if (!parse_slowly(in->at, at, value)) {
        return false;
    }
    in->at = at;
    return true;
}

bool text_try_measure(text *in, double *value)
{
    static const char *const SPELLINGS[] = {"nan",    "nan(ind)", "nan(snan)", "inf",    "infinity", "1.#inf",
                                            "1.#ind", "1.#qnan",  "1.#snan",   "1.#qnb", "1.#io",    "1.#j"};
    const char *first = text_at_line_end(in) || !is_sign(*in->at) ? in->at : in->at + 1;
    const bool is_old_windows = first[0] == '1' && first[1] == '.' && first[2] == '#';
    if (!is_old_windows && text_try_number(in, value)) {
        return true;
    }
    const char *end = first + strcspn(first, " \t\r\n");
    bytes word = {first, (size_t)(end - first)};
    while (word.size > 0 && word.at[word.size - 1] == '0') {
        word.size--;
    }
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (word_is(word, SPELLINGS[i])) {
            in->at = end;
            *value = (double)NAN;
            return true;
        }
    }
    return text_try_number(in, value);
}

bool text_number(text *in, double *value)
{
    return text_try_number(in, value) || text_expected(in, "a finite number");
}

bool text_expected(text *in, const char *what)
{
    const bytes word = text_word(in);
    if (word.size > 0) {
        return word.at[0] ? fail_at(in->out, in->line, "expected %s, but found \"%.*s\"", what, WORD(word))
                          : fail_at(in->out, in->line, "expected %s, but found binary data", what);
    }
    return fail_at(in->out, in->line, "expected %s, but the %s", what,
                   in->at == in->end ? "file ends; it may be cut short" : "line ends");
}

bool parse_numbers(bytes word, char separator, double *values, int count)
{
    char copy[256] = {0};
    if (word.size >= sizeof copy) {
        return false;
    }
    int separators = 0;
    for (size_t i = 0; i < word.size; i++) {
        copy[i] = word.at[i];
        if (copy[i] == separator) {
            copy[i] = ' ';
            separators++;
        }
    }
    text in = {.at = copy, .end = copy + word.size};
    for (int i = 0; i < count; i++) {
        if (!text_try_number(&in, &values[i])) {
            return false;
        }
    }
    return separators == count - 1 && text_at_line_end(&in) && in.at == in.end;
}
