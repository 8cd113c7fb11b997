// Makes a model fit to be sent to someone else. All that is left out is wiped: faces, names, properties and pictures.
// So are the paths of its files, and the pictures that are drawn are embedded. Items are zeroed in place, so that no
// number changes; zeros cost nothing once they are compressed.
#ifndef IMPORT_REDACTION_H
#define IMPORT_REDACTION_H

#include "model/builder.h"

// Also cuts `focus`, a box in the file's coordinates, down to what is left.
bool builder_redact(model_builder *builder, rw_box *focus);

#endif
