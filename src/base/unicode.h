// Text that comes from users: made safe to show, and made comparable. All of it is UTF-8.
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include <stddef.h>
#include <stdint.h>

// Writes up to four bytes, and returns how many. A number that is no character becomes U+FFFD.
size_t encode_character(uint32_t code_point, char *utf8);

// Reads one and moves past it. A byte that is not UTF-8, or a control character, gives '?'.
uint32_t next_character(const char **utf8);
// Replaces control characters, and bytes that are not UTF-8, with '?'.
void make_printable(char *string);

// A printable copy in which strings that differ only in letter case, or in how accents are encoded, are equal.
// The caller frees it. Null when memory is out.
char *fold_case(const char *string);

#endif
