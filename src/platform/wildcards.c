#include "wildcards.h"

#include <fnmatch.h>
#include <locale.h>
#include <pthread.h>

static locale_t utf8;

static void load_locale(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

bool wildcards_match(const char *pattern, const char *string)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    const locale_t before = uselocale(utf8);
    const bool matches = fnmatch(pattern, string, 0) == 0;
    uselocale(before);
    return matches;
}
