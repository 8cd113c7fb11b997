#include "names.h"

static bool is_letter(char c)
{
    return ascii_lower(c) != ascii_upper(c);
}

static bool is_among(bytes word, const char *const *words, size_t count)
{
    bool is_found = false;
    for (size_t i = 0; i < count; i++) {
        is_found |= word_is(word, words[i]);
    }
    return is_found;
}

bool spells_one_of(bytes name, const char *const *words, size_t count)
{
    char letters[32];
    size_t length = 0;
    for (size_t i = 0; i < name.size && length < sizeof letters; i++) {
        if (is_letter(name.at[i])) {
            letters[length++] = name.at[i];
        }
    }
    return is_among((bytes){letters, length}, words, count);
}

bool has_word(bytes name, const char *const *words, size_t count)
{
    bool is_found = false;
    for (size_t first = 0, end = 1; end <= name.size; end++) {
        if (!is_letter(name.at[end - 1])) {
            first = end;
        } else if (end == name.size || !is_letter(name.at[end]) || (name.at[end - 1] >= 'a' && name.at[end] < 'a')) {
            is_found |= is_among((bytes){name.at + first, end - first}, words, count);
            first = end;
        }
    }
    return is_found;
}
