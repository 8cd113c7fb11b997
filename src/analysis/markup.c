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
