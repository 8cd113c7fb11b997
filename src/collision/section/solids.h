// Tells the outlines of walls and pillars from those of rooms.
#ifndef COLLISION_SECTION_SOLIDS_H
#define COLLISION_SECTION_SOLIDS_H

#include <roomwalk/section.h>

// Orders the outlines, drops loops that repeat another, and sets `parent` and `solid`. False when out of memory.
bool rw_find_solids(rw_outline *outlines, size_t *count, rw_vec2 viewpoint);

#endif
