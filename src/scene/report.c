#include "report.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

void make_printable(char *text)
{
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(utf8);
    for (size_t left = strlen(text); left > 0;) {
        wchar_t c = 0;
        size_t size = mbrtowc(&c, text, left, &(mbstate_t){0});
        // The last two tests are for code points that XML forbids.
        if (size > left || c < ' ' || (c >= 0x7F && c < 0xA0) || (c | 1) == 0xFFFF || c > 0x10FFFF) {
            *text = '?';
            size = 1;
        }
        text += size;
        left -= size;
    }
    uselocale(before);
    if (utf8) {
        freelocale(utf8);
    }
}

void say(const char *format, ...)
{
    char line[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    make_printable(line);
    fprintf(stderr, "roomwalk: %s\n", line);
}

void record_failure(report *out, size_t line, const char *format, ...)
{
    if (out->error[0]) {
        return;
    }
    const int used = line > 0 ? snprintf(out->error, sizeof out->error, "%.600s:%zu: ", out->path, line)
                              : snprintf(out->error, sizeof out->error, "%.600s: ", out->path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->error + used, sizeof out->error - (size_t)used, format, arguments);
    va_end(arguments);
}

void note(report *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->note, sizeof out->note, format, arguments);
    va_end(arguments);
    say("%s: %s", out->path, out->note);
}
