// Counts the elements whose shapes could not be built, so that none vanishes silently.
#ifndef IMPORT_IFC_LOSSES_H
#define IMPORT_IFC_LOSSES_H

#include "model/model.h"
#include "step_values.h"

typedef struct {
    uint32_t element;
    entity flaw;
} loss;

// Zeroed, it is empty; `free(losses.at)` ends it.
typedef LIST(loss) loss_list;

// One sentence: how many of which classes, and the first of them. There must be at least one.
void describe_losses(const loss_list *losses, const model *draft, char words[MESSAGE_SIZE]);

#endif
