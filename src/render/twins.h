// Faces are drawn from both sides, since winding cannot be trusted. But SketchUp and others give a sheet two materials
// by writing it twice, back to back, and then each copy may only be seen from its front.
#ifndef RENDER_TWINS_H
#define RENDER_TWINS_H

#include "model/geometry.h"

// By face of the merged geometry, whether another material's faces lie back to back with it, corner on corner.
// The caller frees it. Null if there can be none, or if memory is out.
bool *find_backed_faces(const model *source, const geometry *merged);

#endif
