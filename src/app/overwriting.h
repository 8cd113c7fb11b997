// Keeps outputs from replacing a user's work. A forgotten word is enough to aim one at the model:
// `roomwalk --record house.obj`.
#ifndef APP_OVERWRITING_H
#define APP_OVERWRITING_H

#include "options.h"

// For before anything is read: refuses an output that is named like a model or material, or that is the model, the
// replay or another output. Says why.
bool outputs_spare_arguments(const options *chosen);

// For once the model has been read: refuses an output that is any file of it.
bool outputs_spare_sources(const options *chosen, const model *source, report *out);

#endif
