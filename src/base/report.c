#include "report.h"
#include "unicode.h"

#include <stdarg.h>
#include <stdio.h>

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

bool report_may_continue(report *out)
{
    return !out->is_cancelled || fail(out, "stopped");
}

static void (*progress_watcher)(int percent);

void report_watch_progress(void (*watcher)(int percent))
{
    progress_watcher = watcher;
}

bool report_progress(report *out, size_t done, size_t total)
{
    atomic_store_explicit(&out->percent, (int)((double)done * 100 / (double)(total + 1)), memory_order_relaxed);
    if (progress_watcher) {
        progress_watcher(out->percent);
    }
    return report_may_continue(out);
}
