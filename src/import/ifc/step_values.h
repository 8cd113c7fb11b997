// Reads values from a STEP file's tidy copy. A value is a pointer to its first character. Null stands for one that is
// not there, and every function takes that, as it does a value of the wrong kind: a flaw gives nothing, and never a
// crash.
#ifndef IMPORT_IFC_STEP_VALUES_H
#define IMPORT_IFC_STEP_VALUES_H

#include "step_file.h"

typedef const char *step_value;
typedef const step_entity *entity;

// The first item of a list, and the one after an item.
step_value step_first(step_value list);
step_value step_next(step_value item);

// NOLINTNEXTLINE(bugprone-macro-parentheses): `item` is a name to declare
#define FOR_EACH_VALUE(item, list) for (step_value item = step_first(list); item; item = step_next(item))

step_value step_item(step_value list, size_t index);
size_t step_count(step_value list);

// Counted from zero, in the schema's order.
static inline step_value attribute(entity owner, size_t index)
{
    return owner ? step_item(owner->values, index) : NULL;
}

// The 2.5 of IFCLENGTHMEASURE(2.5). Any other value is itself.
step_value step_unwrap(step_value value);

// Unwraps it. A number too large to be a measurement gives the fallback too.
double step_number(step_value value, double fallback);

// Reads up to `count` from a list, and returns how many there were.
size_t step_numbers(step_value list, double *numbers, size_t count);

entity step_reference(const step_file *file, step_value value);

// For such as ".T." or ".METRE.", or the name that wraps a value.
static inline bool step_is(step_value value, const char *word)
{
    return value && strncmp(value, word, strlen(word)) == 0;
}

enum { STEP_TEXT_SIZE = 1000 };

// Unwraps a string and decodes it to UTF-8, cut to fit. Any other value gives an empty one.
bytes step_text(step_value value, char utf8[STEP_TEXT_SIZE]);

// Whether it is this ASCII string, in any letter case.
bool step_text_is(step_value value, const char *expected);

#endif
