#include "step_values.h"
#include "base/text.h"
#include "base/unicode.h"
#include "platform/code_pages.h"

#include <math.h>

step_value step_first(step_value list)
{
    return list && list[0] == '(' && list[1] != ')' && list[1] != 0 ? list + 1 : NULL;
}

step_value step_next(step_value item)
{
    for (size_t depth = 0; item; item++) {
        // Digits, letters and signs all come after the comma.
        while ((unsigned char)*item > ',') {
            item++;
        }
        if (*item == ',' && depth == 0) {
            return item + 1;
        }
        if (*item == 0 || (*item == ')' && depth-- == 0)) {
            return NULL;
        }
        if (*item == '(') {
            depth++;
        } else if (*item == STEP_QUOTE && !(item = strchr(item + 1, STEP_QUOTE))) {
            return NULL;
        }
    }
    return NULL;
}

step_value step_item(step_value list, size_t index)
{
    step_value item = step_first(list);
    for (; item && index > 0; index--) {
        item = step_next(item);
    }
    return item;
}

size_t step_count(step_value list)
{
    size_t count = 0;
    FOR_EACH_VALUE (item, list) {
        count++;
    }
    return count;
}

step_value step_unwrap(step_value value)
{
    return value && *value >= 'A' && *value <= 'Z' ? step_first(strchr(value, '(')) : value;
}

static double power_of_ten(int exponent)
{
    static const double EXACT[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return exponent < (int)COUNT_OF(EXACT) ? EXACT[exponent] : pow(10, exponent);
}

// Exporters write 17 digits, which strtod takes most of a load to round exactly. This may be a last bit out.
// Returns the end of the number, or null if there is none.
static const char *read_number(const char *at, double *value)
{
    static const uint64_t FULL = 1000000000000000000u;
    static const double LARGEST = 1e15;
    const bool is_negative = *at == '-';
    at += is_sign(*at) ? 1 : 0;
    if (!is_digit(at[0]) && !(at[0] == '.' && is_digit(at[1]))) {
        return NULL;
    }
    uint64_t digits = 0;
    double exponent = 0;
    for (; is_digit(*at); at++) {
        exponent += digits < FULL ? 0 : 1;
        digits = digits < FULL ? 10 * digits + (uint64_t)(*at - '0') : digits;
    }
    for (at += *at == '.' ? 1 : 0; is_digit(*at); at++) {
        if (digits < FULL) {
            digits = 10 * digits + (uint64_t)(*at - '0');
            exponent--;
        }
    }
    if (*at == 'E') {
        char *end = NULL;
        exponent += (double)strtol(at + 1, &end, 10);
        at = end;
    }
    const double scale = power_of_ten((int)fmin(fabs(exponent), 300));
    const double size = exponent < 0 ? (double)digits / scale : (double)digits * scale;
    *value = is_negative ? -size : size;
    return size <= LARGEST && (*at == ',' || *at == ')') ? at : NULL;
}

double step_number(step_value value, double fallback)
{
    value = step_unwrap(value);
    double number = 0;
    return value && read_number(value, &number) ? number : fallback;
}

size_t step_numbers(step_value list, double *numbers, size_t count)
{
    size_t found = 0;
    for (const char *at = step_first(list); at && found < count && (at = read_number(at, &numbers[found]));) {
        found++;
        at = *at == ',' ? at + 1 : NULL;
    }
    return found;
}

entity step_reference(const step_file *file, step_value value)
{
    if (!value || *value != '#') {
        return NULL;
    }
    uint64_t id = 0;
    for (value++; is_digit(*value); value++) {
        id = 10 * id + (uint64_t)(*value - '0');
    }
    return step_find(file, id);
}

typedef struct {
    const char *at;
    char *to, *end;
    int code_page; // the part of ISO 8859 that an S escape reaches into
} decoder;

static void put_character(decoder *in, uint32_t code_point)
{
    if (in->to < in->end) {
        in->to += encode_character(code_point, in->to);
    }
}

static bool take_prefix(decoder *in, const char *prefix)
{
    const bool is_there = strncmp(in->at, prefix, strlen(prefix)) == 0;
    if (is_there) {
        in->at += strlen(prefix);
    }
    return is_there;
}

static bool take_hex(decoder *in, size_t digits, uint32_t *value)
{
    char copy[9] = "";
    for (size_t i = 0; i < digits && in->at[i] != 0; i++) {
        copy[i] = in->at[i];
    }
    const bool is_hex = strspn(copy, "0123456789ABCDEFabcdef") == digits;
    if (is_hex) {
        *value = (uint32_t)strtoul(copy, NULL, 16);
        in->at += digits;
    }
    return is_hex;
}

// UTF-16 or UTF-32, up to its closing mark.
static void decode_wide(decoder *in, size_t digits)
{
    for (uint32_t unit = 0, low = 0; take_hex(in, digits, &unit);) {
        const bool is_pair = unit >= 0xD800 && unit < 0xDC00 && take_hex(in, digits, &low);
        put_character(in, is_pair ? 0x10000 + ((unit & 0x3FF) << 10) + (low & 0x3FF) : unit);
    }
    take_prefix(in, "\\X0\\");
}

// After a backslash. One that starts no escape, as in a file's path, stands for itself.
static void decode_escape(decoder *in)
{
    uint32_t byte = 0;
    const char *at = in->at;
    if (take_prefix(in, "X2\\")) {
        decode_wide(in, 4);
    } else if (take_prefix(in, "X4\\")) {
        decode_wide(in, 8);
    } else if (take_prefix(in, "X\\") && take_hex(in, 2, &byte)) {
        put_character(in, byte);
    } else if (at[0] == 'S' && at[1] == '\\' && at[2] >= ' ') {
        byte = 128 + (uint32_t)at[2];
        put_character(in, in->code_page == 1 ? byte : iso_8859_character(in->code_page, (uint8_t)byte));
        in->at = at + 3;
    } else if (at[0] == 'P' && at[1] >= 'A' && at[1] <= 'I' && at[2] == '\\') {
        in->code_page = at[1] - 'A' + 1;
        in->at = at + 3;
    } else {
        in->at = *at == '\\' ? at + 1 : at;
        put_character(in, '\\');
    }
}

bytes step_text(step_value value, char utf8[STEP_TEXT_SIZE])
{
    enum { LONGEST_CHARACTER = 4 };
    value = step_unwrap(value);
    decoder in = {value && *value == STEP_QUOTE ? value + 1 : "", utf8, utf8 + STEP_TEXT_SIZE - LONGEST_CHARACTER - 1,
                  1};
    while (*in.at != 0 && *in.at != STEP_QUOTE && in.to < in.end) {
        const char c = *in.at++;
        if (c == '\\') {
            decode_escape(&in);
        } else {
            *in.to++ = c;
        }
    }
    *in.to = 0;
    return (bytes){utf8, (size_t)(in.to - utf8)};
}

bool step_text_is(step_value value, const char *expected)
{
    const char *end = value && *value == STEP_QUOTE ? strchr(value + 1, STEP_QUOTE) : NULL;
    return end && word_is((bytes){value + 1, (size_t)(end - value - 1)}, expected);
}
