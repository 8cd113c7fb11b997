#include "list.h"

void *list_grown(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    const size_t doubled = 2 * *capacity + 16;
    const size_t count = wanted > doubled ? wanted : doubled;
    void *grown = reallocarray(items, count, item_size);
    if (!grown) {
        return items;
    }
    *capacity = count;
    return grown;
}
