// Takes the place of Emscripten's qsort, which is several times as slow as glibc's and orders ties differently. This is
// a merge sort, as that one is, so a model gives the same faces in the same order.
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t size; // of an item
    int (*compare)(const void *, const void *);
    char *scratch;
} sorting;

static void merge_sort(const sorting *how, char *items, size_t count)
{
    if (count < 2) {
        return;
    }
    const size_t half = count / 2 * how->size;
    merge_sort(how, items, count / 2);
    merge_sort(how, items + half, count - count / 2);
    const char *left = memcpy(how->scratch, items, half);
    const char *right = items + half;
    const char *end = items + count * how->size;
    for (char *to = items; left < how->scratch + half; to += how->size) {
        const char **first = right < end && how->compare(left, right) > 0 ? &right : &left;
        memcpy(to, *first, how->size);
        *first += how->size;
    }
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    const sorting how = {size, compare, malloc(count / 2 * size + 1)};
    if (!how.scratch) {
        abort(); // the page says that memory ran out
    }
    merge_sort(&how, items, count);
    free(how.scratch);
}
