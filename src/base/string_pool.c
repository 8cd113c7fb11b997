#include "string_pool.h"

bool pool_add(string_pool *pool, bytes string, string_id *added)
{
    *added = 0;
    if (string.size == 0) {
        return true;
    }
    if (pool->count + string.size + 2 >= NONE || !list_reserve(pool, string.size + 2)) {
        return false;
    }
    if (pool->count == 0) {
        pool->at[pool->count++] = 0;
    }
    *added = (string_id)pool->count;
    memcpy(list_end(pool), string.at, string.size);
    pool->count += string.size;
    pool->at[pool->count++] = 0;
    return true;
}

// FNV-1a, with its high half folded into the low bits that pick a slot.
static size_t hash_of(bytes name)
{
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t i = 0; i < name.size; i++) {
        hash = (hash ^ (uint8_t)name.at[i]) * 0x100000001B3u;
    }
    return (size_t)(hash ^ hash >> 32);
}

// The slot that has the name, or the empty one where it belongs.
static name_slot *slot_for(const name_index *index, bytes name)
{
    for (size_t i = hash_of(name);; i++) {
        name_slot *slot = &index->slots[i & (index->capacity - 1)];
        if (slot->number == NONE || bytes_equal(name, pool_string(&index->names, slot->name))) {
            return slot;
        }
    }
}

static bool grow(name_index *index)
{
    name_slot *old = index->slots;
    const size_t old_capacity = index->capacity;
    const size_t capacity = old_capacity > 0 ? 2 * old_capacity : 16;
    name_slot *slots = malloc(capacity * sizeof *slots);
    if (!slots) {
        return false;
    }
    index->slots = memset(slots, 0xFF, capacity * sizeof *slots); // every number is NONE
    index->capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].number != NONE) {
            *slot_for(index, bytes_of(pool_string(&index->names, old[i].name))) = old[i];
        }
    }
    free(old);
    return true;
}

uint32_t index_find(const name_index *index, bytes name)
{
    return index->capacity > 0 ? slot_for(index, name)->number : NONE;
}

bool index_set(name_index *index, bytes name, uint32_t number)
{
    if (2 * index->count >= index->capacity && !grow(index)) {
        return false;
    }
    name_slot *slot = slot_for(index, name);
    if (slot->number == NONE) {
        if (!pool_add(&index->names, name, &slot->name)) {
            return false;
        }
        index->count++;
    }
    slot->number = number;
    return true;
}

uint32_t index_count_up(name_index *index, bytes name)
{
    const uint32_t before = index_find(index, name);
    const uint32_t after = before == NONE ? 1 : before + 1;
    return index_set(index, name, after) ? after : NONE;
}

void index_free(name_index *index)
{
    free(index->names.at);
    free(index->slots);
    *index = (name_index){0};
}
