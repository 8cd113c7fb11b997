// The ISO 8859 character sets.
#ifndef PLATFORM_CODE_PAGES_H
#define PLATFORM_CODE_PAGES_H

#include <stdint.h>

// The character that a byte stands for in part 1 to 9 of the standard; zero if there is none.
uint32_t iso_8859_character(int part, uint8_t byte);

#endif
