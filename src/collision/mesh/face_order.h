// Sorts faces so that neighbours in the order are neighbours in space, and of like size.
#ifndef COLLISION_MESH_FACE_ORDER_H
#define COLLISION_MESH_FACE_ORDER_H

#include "base/float_box.h"

// A face's sort key in the high half and its number in the low half.
typedef uint64_t keyed_face;

static inline uint32_t key_of(keyed_face face)
{
    return (uint32_t)(face >> 32);
}

// Gives the faces new keys, fitted to the space that they take up, and sorts them. `scratch` is as long as `faces`.
void rw_order_faces(const rw_mesh *mesh, keyed_face *faces, keyed_face *scratch, size_t count);

#endif
