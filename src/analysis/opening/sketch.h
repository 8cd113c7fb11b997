// A stand-in for a model whose units and up axis are not yet known, small enough to cast rays at within milliseconds.
// It has the large faces as they are, and a few enlarged ones for the many small. A sky round the model is left out.
#ifndef ANALYSIS_OPENING_SKETCH_H
#define ANALYSIS_OPENING_SKETCH_H

#include "model/builder.h"
#include <roomwalk/world.h>

typedef struct {
    rw_vec3 corners[3];
    bool is_exact; // it is one of the model's own
} sketch_face;

// Zeroed, it is empty. Its coordinates are the file's, less `centre`, in units of `unit`.
typedef struct {
    rw_vec3 centre;
    double unit;  // the bulk of the faces lies within one of these
    double grain; // in the file's units: a length under this may only be that of the enlarged faces
    LIST(sketch_face) faces;
    rw_world *world;
    rw_box focus; // in the file's coordinates: without a sky, a far stray object, or the most of a wide sea or plain
} sketch;

// Without `needs_world` it has only its focus. Free it even after a failure.
bool sketch_create(const model_builder *builder, bool needs_world, sketch *made);
void sketch_free(sketch *self);

#endif
