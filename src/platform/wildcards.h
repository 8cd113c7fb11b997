// The shell's wildcards, on UTF-8 whatever the user's locale.
#ifndef PLATFORM_WILDCARDS_H
#define PLATFORM_WILDCARDS_H

#include <stdbool.h>

// `*` is any text, `?` any one character, and `[a-c]` one of a set.
bool wildcards_match(const char *pattern, const char *string);

#endif
