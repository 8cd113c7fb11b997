// Cuts a run of faces in two so that the halves' boxes have the least area. It makes a better tree than cutting a
// sorted order does, where faces differ in size, and takes several times as long.
#ifndef COLLISION_MESH_FACE_SPLIT_H
#define COLLISION_MESH_FACE_SPLIT_H

#include "face_order.h"

// `boxes` are by face number. Moves the first half to the front and returns its length, a multiple of `unit`.
// `count` must be over `unit`.
size_t rw_split_by_area(const float_box *boxes, keyed_face *faces, size_t count, size_t unit);

#endif
