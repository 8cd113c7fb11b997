#include "unicode.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_printable(utf8proc_int32_t code_point)
{
    const bool is_forbidden_in_xml = code_point == 0xFFFE || code_point == 0xFFFF;
    return utf8proc_category(code_point) != UTF8PROC_CATEGORY_CC && !is_forbidden_in_xml;
}

size_t encode_character(uint32_t code_point, char *utf8)
{
    const bool is_valid =
        code_point > 0 && code_point < INT32_MAX && utf8proc_codepoint_valid((utf8proc_int32_t)code_point);
    return (size_t)utf8proc_encode_char(is_valid ? (utf8proc_int32_t)code_point : 0xFFFD, (utf8proc_uint8_t *)utf8);
}

uint32_t next_character(const char **utf8)
{
    utf8proc_int32_t code_point = 0;
    const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*utf8, -1, &code_point);
    const bool is_sound = size > 0 && is_printable(code_point);
    *utf8 += is_sound ? size : 1;
    return is_sound ? (uint32_t)code_point : '?';
}

void make_printable(char *string)
{
    for (const char *next = string; *next;) {
        char *at = string + (next - string);
        if (next_character(&next) == '?') {
            *at = '?';
        }
    }
}

char *fold_case(const char *string)
{
    const size_t size = strlen(string) + 1;
    char *printable = malloc(size);
    if (!printable) {
        return NULL;
    }
    make_printable(memcpy(printable, string, size));
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)printable, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    free(printable);
    return (char *)folded;
}
