#include "code_pages.h"

#include <iconv.h>
#include <stdio.h>

uint32_t iso_8859_character(int part, uint8_t byte)
{
    char name[24];
    snprintf(name, sizeof name, "ISO-8859-%d", part);
    iconv_t converter = iconv_open("UTF-32LE", name);
    uint32_t character = 0;
    if ((intptr_t)converter != -1) {
        iconv(converter, &(char *){(char *)&byte}, &(size_t){1}, &(char *){(char *)&character},
              &(size_t){sizeof character});
        iconv_close(converter);
    }
    return character;
}
