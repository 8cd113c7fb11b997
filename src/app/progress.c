#include "progress.h"
#include "base/report.h"
#include "platform/process.h"

#include <stdio.h>

void show_progress(const char *words, bool *is_showing)
{
    static const char CLEAR_LINE[] = "\033[K";
    if (words && errors_go_to_terminal()) {
        fprintf(stderr, "roomwalk: %s; Ctrl-C stops%s\r", words, CLEAR_LINE);
    } else if (words && !*is_showing) {
        say("%s", words);
    } else if (*is_showing && errors_go_to_terminal()) {
        fputs(CLEAR_LINE, stderr);
    }
    *is_showing = words != NULL;
}
