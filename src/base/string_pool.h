// Many strings in one block of memory, and a hash table that finds a number by its name.
#ifndef BASE_STRING_POOL_H
#define BASE_STRING_POOL_H

#include "bytes.h"
#include "list.h"

// A string's offset in a pool. Zero is the empty string, so a zeroed struct has empty names.
typedef uint32_t string_id;

// Zeroed, it is empty; `free(pool.at)` ends it.
typedef LIST(char) string_pool;

// False when memory is out.
bool pool_add(string_pool *pool, bytes string, string_id *added);

// Valid until the next string is added.
static inline const char *pool_string(const string_pool *pool, string_id id)
{
    return id == 0 ? "" : pool->at + id;
}

typedef struct {
    string_id name;
    uint32_t number; // NONE in an empty slot
} name_slot;

// Zeroed, it is empty.
typedef struct {
    string_pool names;
    name_slot *slots;
    size_t count, capacity; // the capacity is a power of two
} name_index;

// NONE if the name is not there.
uint32_t index_find(const name_index *index, bytes name);

// Adds the name, or gives it another number. False when memory is out.
bool index_set(name_index *index, bytes name, uint32_t number);

// For an index of tallies: adds one to a name's, and returns that. NONE when memory is out.
uint32_t index_count_up(name_index *index, bytes name);

void index_free(name_index *index);

#endif
