#include "element_ids.h"

#include <inttypes.h>
#include <stdio.h>

// A longer name is cut short before its number.
enum { MAX_STEM = 200 };

static bytes stem_of(const model *draft, const element *which)
{
    return bytes_of(model_string(draft, which->id != 0 ? which->id : which->name));
}

// `taken` has every stem and every id made so far, since a file may have a "table#1" of its own.
static bool number_element(model *draft, element *which, name_index *numbers, name_index *taken)
{
    char id[MAX_STEM + 16];
    const bytes stem = stem_of(draft, which);
    const bytes cut = {stem.at, stem.size < MAX_STEM ? stem.size : MAX_STEM};
    do {
        const uint32_t number = index_count_up(numbers, cut);
        if (number == NONE) {
            return false;
        }
        snprintf(id, sizeof id, "%.*s#%" PRIu32, (int)cut.size, cut.at, number);
    } while (index_find(taken, bytes_of(id)) != NONE);
    return index_set(taken, bytes_of(id), 1) && pool_add(&draft->strings, bytes_of(id), &which->id);
}

bool give_element_ids(model *draft)
{
    name_index uses = {0};
    name_index numbers = {0};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < draft->elements.count; i++) {
        has_memory = index_count_up(&uses, stem_of(draft, &draft->elements.at[i])) != NONE;
    }
    for (size_t i = 0; has_memory && i < draft->elements.count; i++) {
        element *which = &draft->elements.at[i];
        const bytes stem = stem_of(draft, which);
        if (stem.size == 0 || index_find(&uses, stem) > 1) {
            has_memory = number_element(draft, which, &numbers, &uses);
        } else if (which->id == 0) {
            which->id = which->name;
        }
    }
    index_free(&uses);
    index_free(&numbers);
    return has_memory;
}
