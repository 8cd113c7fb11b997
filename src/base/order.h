// The middle and other ranks of some numbers.
#ifndef BASE_ORDER_H
#define BASE_ORDER_H

#include <stdlib.h>

static inline int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The value that this share of them lie below; zero if there are none. Sorts them.
static inline double quantile(double *values, size_t count, double share)
{
    if (count == 0) {
        return 0;
    }
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)(share * (double)(count - 1) + 0.5)];
}

#endif
