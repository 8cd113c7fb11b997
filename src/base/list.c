#include "list.h"

#include <string.h>

uint32_t *list_of_none(size_t count)
{
    uint32_t *numbers = malloc((count + 1) * sizeof *numbers);
    return numbers ? memset(numbers, 0xFF, count * sizeof *numbers) : NULL;
}

void reverse_numbers(uint32_t *numbers, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const uint32_t first = numbers[i];
        numbers[i] = numbers[count - 1 - i];
        numbers[count - 1 - i] = first;
    }
}

void *list_grown(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    const size_t doubled = 2 * *capacity + 16;
    const size_t count = wanted > doubled ? wanted : doubled;
    void *grown = count <= SIZE_MAX / item_size ? realloc(items, count * item_size) : NULL;
    if (!grown) {
        return items;
    }
    *capacity = count;
    return grown;
}
