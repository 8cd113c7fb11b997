// The faces that a body touches at one place.
#ifndef COLLISION_MESH_TOUCH_H
#define COLLISION_MESH_TOUCH_H

#include "base/vec.h"
#include "collision/tolerances.h"
#include "tree.h"

enum { MAX_TOUCHES = 16 };

typedef enum {
    ROLE_WALL,   // pushes the body sideways
    ROLE_GROUND, // bears it
    ROLE_TREAD,  // bears it, though too steep: the edge of a step that it is part-way over
} touch_role;

typedef struct {
    rw_vec3 point, normal;
    double gap;  // negative where the body is inside the face
    double rest; // unless a wall: the height of the base at which the gap would be zero
    face_ref face;
    touch_role role;
} touch;

// The deepest face in each direction. A face that finds no slot is shallower than all that did, so it cannot hide a
// collision: it comes up again once those are resolved, and no place counts as clear before `deepest` is.
typedef struct {
    int count;
    double deepest;            // the least gap of any face
    double admitted;           // the gap that a face must be under to get a slot
    touch at[MAX_TOUCHES + 1]; // the extra slot is for ground just below
} touch_set;

static inline rw_contact touch_contact(const touch *t)
{
    return (rw_contact){t->point, t->normal, t->face.leaf->face[t->face.lane]};
}

// Unit length and in either direction; zero for a face of no area.
static inline rw_vec3 face_normal(face_ref at)
{
    const rw_vec3 a = leaf_corner(at.leaf, at.lane, 0);
    return v3_unit(v3_cross(v3_sub(leaf_corner(at.leaf, at.lane, 1), a), v3_sub(leaf_corner(at.leaf, at.lane, 2), a)));
}

static inline void touches_clear(touch_set *set)
{
    set->count = 0;
    set->deepest = set->admitted = TOUCH_GAP;
}

static inline void touches_add(touch_set *set, const touch *t)
{
    static const double SAME_DIRECTION = 0.999; // 2.6 degrees
    static const double SAME_GAP = 1e-11;
    set->deepest = lesser(set->deepest, t->gap);
    touch *shallowest = set->at;
    for (touch *old = set->at; old < set->at + set->count; old++) {
        if (v3_dot(old->normal, t->normal) > SAME_DIRECTION) {
            if (t->gap < old->gap - SAME_GAP || (t->gap < old->gap + SAME_GAP && t->point.y > old->point.y)) {
                *old = *t;
            }
            return;
        }
        if (old->gap > shallowest->gap) {
            shallowest = old;
        }
    }
    if (set->count < MAX_TOUCHES) {
        set->at[set->count++] = *t;
        return;
    }
    set->admitted = lesser(set->admitted, shallowest->gap);
    if (t->gap < shallowest->gap) {
        *shallowest = *t;
    }
}

#endif
