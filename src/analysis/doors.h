// Doors: which faces are a frame that stays solid, and which are leaves that open and never block. Files do not say,
// so each connected piece of a door is judged by where it lies in the doorway.
#ifndef ANALYSIS_DOORS_H
#define ANALYSIS_DOORS_H

#include "model/geometry.h"

typedef struct {
    uint32_t element;
    door_motion motion;
    rw_vec3 hinge;         // at the foot of the side that it turns about or slides towards
    rw_vec3 across;        // from there to its other side
    rw_vec3 through;       // level, of unit length, and square to it
    bool opens_either_way; // otherwise it swings towards `through`
    double height;
    double clear_width; // of the whole doorway, between its frame's sides
} door_leaf;

// Zeroed, it is empty; `free(leaves.at)` ends it.
typedef LIST(door_leaf) door_leaves;

// By element: the one that it is or lies within and that may be a door, by its class or its name; or NONE. The caller
// frees it. Null when out of memory.
uint32_t *find_doors(const model *source);

// For IFC's doors, and in other formats for elements that are named as a door and have a door's size. It parts their
// instances, and sets each one's role and `leaf`. False when out of memory.
bool hang_doors(model *source, geometry *merged, door_leaves *leaves);

// Takes a leaf from shut to open by a share from -1 to 1. A swing is towards `through` for a positive one.
transform leaf_motion(const door_leaf *leaf, double share);

#endif
