// What the names in a model say. `words` are in ASCII, and match in any letter case.
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "bytes.h"

// Going by its letters alone, so "Player_Start.002" is "playerstart".
bool spells_one_of(bytes name, const char *const *words, size_t count);
// A word ends at anything but a letter, and before a capital that follows a small letter.
bool has_word(bytes name, const char *const *words, size_t count);

#endif
