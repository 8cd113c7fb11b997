// The last steps from a scene as read to one that can be walked.
#ifndef SCENE_PLACING_H
#define SCENE_PLACING_H

#include "scene.h"

#include <roomwalk/world.h>

// Applies `scale` and `up`, and turns the points into floats round a nearby origin.
bool scene_place(scene *model, report *out);

// Marks the parts whose name, or the name of something that they lie within, matches one of the patterns. Then moves
// every passable part to the end, and sets `blocking`.
bool scene_open_passages(scene *model, const char *const *patterns, size_t count, report *out);

// The triangles that block. Their numbers in a world are their numbers in the scene.
rw_mesh scene_blocking_mesh(const scene *model);

#endif
