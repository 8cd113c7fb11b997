// Which closed outlines lie within which, in time that grows little faster than their number of points.
#ifndef COLLISION_SECTION_NESTING_H
#define COLLISION_SECTION_NESTING_H

#include "collision/world/box_tree.h"
#include <roomwalk/section.h>

// The outlines are in order of size, from the largest. Sets the number of the smallest one round each, or NO_NODE.
// False when out of memory.
bool rw_find_parents(const rw_outline *outlines, uint32_t count, uint32_t *parents);

#endif
