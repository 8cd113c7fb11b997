#include "markup.h"
#include "base/report.h"
#include "base/unicode.h"

#include <string.h>

void write_escaped(FILE *file, const char *words)
{
    static const char SPECIAL[] = "<>&\"'";
    static const char *const ENTITIES[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    char copy[8 * MESSAGE_SIZE];
    snprintf(copy, sizeof copy, "%s", words);
    make_printable(copy);
    for (const char *c = copy; *c; c++) {
        const char *special = strchr(SPECIAL, *c);
        if (special) {
            fputs(ENTITIES[special - SPECIAL], file);
        } else {
            fputc(*c, file);
        }
    }
}

void write_base64(FILE *file, const uint8_t *data, size_t size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char line[1024];
    size_t length = 0;
    for (size_t i = 0; i < size; i += 3) {
        unsigned group = 0;
        for (size_t k = 0; k < 3; k++) {
            group = group << 8 | (i + k < size ? data[i + k] : 0u);
        }
        for (size_t k = 0; k < 4; k++) {
            line[length++] = (char)(i + k <= size ? DIGITS[group >> (18 - 6 * k) & 63] : '=');
        }
        if (length == sizeof line || i + 3 >= size) {
            fwrite(line, 1, length, file);
            length = 0;
        }
    }
}
