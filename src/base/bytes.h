// A span of memory that someone else owns: a file's content, or a word in it.
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// A whole file's content is always followed by a zero byte that `size` does not count.
typedef struct {
    const char *at;
    size_t size;
} bytes;

static inline bytes bytes_of(const char *string)
{
    return (bytes){string, strlen(string)};
}

static inline bool bytes_start_with(bytes content, const char *prefix)
{
    return content.size >= strlen(prefix) && memcmp(content.at, prefix, strlen(prefix)) == 0;
}

static inline bool bytes_equal(bytes content, const char *string)
{
    return content.size == strlen(string) && bytes_start_with(content, string);
}

// Of ASCII letters only.
static inline char ascii_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline char ascii_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

// Whether the word is `expected`, with ASCII letters in any case.
static inline bool word_is(bytes word, const char *expected)
{
    for (size_t i = 0; i < word.size; i++) {
        if (expected[i] == 0 || ascii_lower(word.at[i]) != ascii_lower(expected[i])) {
            return false;
        }
    }
    return expected[word.size] == 0;
}

static inline bool bytes_contain(bytes content, const char *string)
{
    for (size_t i = 0; i < content.size; i++) {
        if (content.at[i] == string[0] && bytes_start_with((bytes){content.at + i, content.size - i}, string)) {
            return true;
        }
    }
    return false;
}

// Little-endian, as are the processors that the program runs on.
static inline uint32_t u32_at(const char *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

#endif
