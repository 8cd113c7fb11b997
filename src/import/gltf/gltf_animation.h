// The animations of nodes. All of a file's play at once, each in a loop of its own length.
#ifndef IMPORT_GLTF_GLTF_ANIMATION_H
#define IMPORT_GLTF_GLTF_ANIMATION_H

#include "gltf_file.h"

// Reads the keyframes, and gives each node that has some its `tracks`. Damaged ones cost only the animation.
void gltf_read_animations(gltf_file *file);

#endif
