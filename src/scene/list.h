// Growable arrays. A zeroed one is empty, and `free(list.at)` ends it.
#ifndef SCENE_LIST_H
#define SCENE_LIST_H

#include <stdbool.h>
#include <stdlib.h>

#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        size_t count, capacity;                                                                                        \
    }

// Returns the items with room for `wanted`, or as they were, with `capacity` unchanged, when memory is out.
void *list_grown(void *items, size_t *capacity, size_t wanted, size_t item_size);

// Both are false when memory is out.
#define list_reserve(list, extra)                                                                                      \
    ((list)->capacity - (list)->count >= (extra) ||                                                                    \
     ((list)->at = list_grown((list)->at, &(list)->capacity, (list)->count + (extra), sizeof *(list)->at),             \
      (list)->capacity - (list)->count >= (extra)))
#define list_add(list, ...) (list_reserve(list, 1) && ((list)->at[(list)->count] = __VA_ARGS__, (list)->count++, true))

#endif
