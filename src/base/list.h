// Growable arrays. A zeroed one is empty, and `free(list.at)` ends it.
// Items are named by their 32-bit number in a list, since a pointer would not survive its growth.
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// The number of no item.
#define NONE UINT32_MAX

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        size_t count, capacity;                                                                                        \
    }

// Returns the items with space for `wanted`, or as they were, with `capacity` unchanged, when memory is out.
void *list_grown(void *items, size_t *capacity, size_t wanted, size_t item_size);

// An array of `count` numbers that are all NONE, which the caller frees. Null when memory is out.
uint32_t *list_of_none(size_t count);

void reverse_numbers(uint32_t *numbers, size_t count);

// Both are false when memory is out.
#define list_reserve(list, extra)                                                                                      \
    ((list)->capacity - (list)->count >= (extra) ||                                                                    \
     ((list)->at = list_grown((list)->at, &(list)->capacity, (list)->count + (extra), sizeof *(list)->at),             \
      (list)->capacity - (list)->count >= (extra)))
#define list_add(list, ...) (list_reserve(list, 1) && ((list)->at[(list)->count] = __VA_ARGS__, (list)->count++, true))

// C does not allow adding even zero to the null pointer of a list that never held anything.
#define list_end(list) ((list)->count > 0 ? (list)->at + (list)->count : (list)->at)

#define list_last(list) (&(list)->at[(list)->count - 1])

#endif
