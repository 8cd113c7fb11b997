// Tells a door's frame from its leaves, going by its faces alone.
#ifndef ANALYSIS_DOOR_PARTS_H
#define ANALYSIS_DOOR_PARTS_H

#include "model/topology.h"

typedef enum { PART_FRAME, PART_LEAF, PART_SECOND_LEAF, PART_KINDS } door_part;

// Its coordinates are those of the door: X across the doorway, Y up, and Z through it.
typedef struct {
    transform axes;
    rw_box whole;
    rw_box leaves[2]; // the second is empty unless the door is double; both are if it is only a frame
    double clear_width;
    double handle_side; // -1 or 1 along X; 0 if it has no handle
} door_shape;

// Sets its axes and its whole box.
door_shape measure_door(const loose_faces *faces);
// `pieces` is by face, as find_pieces gives it. Sets the rest, and `parts` by face. False when out of memory.
bool part_door(const loose_faces *faces, const uint32_t *pieces, door_shape *shape, uint8_t *parts);

#endif
