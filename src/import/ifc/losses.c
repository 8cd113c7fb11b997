#include "losses.h"

#include <stdio.h>

enum { MAX_CLASSES = 6 };

typedef struct {
    const char *class_name;
    size_t count;
} tally;

// The last tally is of all further classes.
static void count_classes(const loss_list *losses, const model *draft, tally tallies[MAX_CLASSES + 1])
{
    tallies[MAX_CLASSES].class_name = "others";
    for (size_t i = 0; i < losses->count; i++) {
        const char *class_name = model_string(draft, draft->elements.at[losses->at[i].element].class_name);
        tally *own = tallies;
        while (own < tallies + MAX_CLASSES && own->class_name && strcmp(own->class_name, class_name) != 0) {
            own++;
        }
        if (!own->class_name) {
            own->class_name = class_name;
        }
        own->count++;
    }
}

void describe_losses(const loss_list *losses, const model *draft, char words[MESSAGE_SIZE])
{
    enum { CLASS_SIZE = 70 };
    tally tallies[MAX_CLASSES + 1] = {0};
    count_classes(losses, draft, tallies);
    char classes[(MAX_CLASSES + 1) * CLASS_SIZE] = "";
    for (size_t i = 0; i <= MAX_CLASSES && tallies[i].count > 0; i++) {
        snprintf(classes + strlen(classes), CLASS_SIZE, "%s%zu %.40s", i > 0 ? ", " : "", tallies[i].count,
                 tallies[i].class_name);
    }
    const loss *first = losses->at;
    const element *which = &draft->elements.at[first->element];
    snprintf(words, MESSAGE_SIZE,
             "%zu %s could not be built, in whole or in part (%s); the first is \"%.100s\" (%.40s), for its %.*s #%llu",
             losses->count, losses->count == 1 ? "element" : "elements", classes, model_string(draft, which->name),
             model_string(draft, which->id), first->flaw->name_length < 60 ? first->flaw->name_length : 60,
             step_name(first->flaw).at, (unsigned long long)first->flaw->id);
}
