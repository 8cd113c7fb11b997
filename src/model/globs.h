// Picks parts of a model by the patterns that users type. A glob is tried on each element's id, class, name and
// aliases, and picks all that lies within an element too. Tried on a material's name, it picks the faces that have it.
// Letter case is free in every script, and a name matches itself even if it has a `*` or `[` in it.
#ifndef MODEL_GLOBS_H
#define MODEL_GLOBS_H

#include "base/path.h"
#include "builder.h"

// Gives the role to all that the glob picks. Sets `matched` to whether that was anything.
bool builder_set_role(model_builder *builder, const char *glob, element_role role, bool *matched);

// The glob that picks one element, and no other that only has a name like its id.
void write_exact_glob(const model *source, uint32_t element_number, char glob[PATH_SIZE]);
// The id in such a glob; null for any other.
const char *id_in_glob(const char *glob);

#endif
