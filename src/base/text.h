// Reads words and numbers from text as people save it: with any line ending, a byte-order mark, tabs, # comments,
// lines continued with a backslash, and decimal commas.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "bytes.h"
#include "report.h"

typedef struct {
    const char *at, *end;
    size_t line;
    report *out;
} text;

// Fails, naming the cause, for UTF-16 or a web page.
bool text_open(bytes content, report *out, text *in);

// Skips blanks; true if only a comment, or nothing, is left of the line.
bool text_at_line_end(text *in);

// Moves to the start of the next line.
void text_skip_line(text *in);

// Moves on to the first word of this or a later line; false at the end of the text.
bool text_find_line(text *in);

// Empty at the end of the line.
bytes text_word(text *in);

// The rest of the line, without blanks at either end or a comment that has a blank on both sides of its "#".
bytes text_rest(text *in);

// Reads a finite number that ends at a blank or the line's end. Otherwise it moves nothing and returns false.
bool text_try_number(text *in, double *value);

// The same, but it also takes what programs print for NaN and infinity, such as "-nan(ind)" or "1.#INF", as NaN.
bool text_try_measure(text *in, double *value);
// As text_try_number, but records the failure.
bool text_number(text *in, double *value);

// Fails with "expected WHAT, but found" and the next word.
bool text_expected(text *in, const char *what);

// Whether the word is exactly `count` finite numbers with `separator` between them.
bool parse_numbers(bytes word, char separator, double *values, int count);

static inline bool is_sign(char c)
{
    return c == '-' || c == '+';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool ends_word(char c)
{
    return (unsigned char)c <= ' ' || c == '#' || c == '\\';
}

// For printf's "%.*s".
#define WORD(word) (int)((word).size < 60 ? (word).size : 60), (word).at

#endif
