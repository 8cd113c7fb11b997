// Picks parts of a model by the patterns that users type. A glob is tried on each element's id, class, name and
// aliases, and picks all that lies within an element too. Tried on a material's name, it picks the faces that have it.
// Letter case is free in every script, and a name matches itself even if it has a `*` or `[` in it.
#ifndef MODEL_GLOBS_H
#define MODEL_GLOBS_H

#include "builder.h"

// Gives the role to all that the glob picks. Sets `matched` to whether that was anything.
bool builder_set_role(model_builder *builder, const char *glob, element_role role, bool *matched);

#endif
