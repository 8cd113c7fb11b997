// The faces that a body touches at one place.
#ifndef COLLISION_MESH_TOUCH_H
#define COLLISION_MESH_TOUCH_H

#include "base/vec.h"
#include "collision/tolerances.h"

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
    float level; // the square of the y of the face's own unit normal
    uint32_t face;
    rw_part_id part;
    touch_role role;
} touch;

// The deepest face in each direction. A face that finds no slot is shallower than all that did, so it cannot hide a
// collision: it comes up again once those are resolved, and no place counts as clear before `deepest` is.
typedef struct {
    int count;
    double deepest;            // the least gap of any face
    double admitted;           // the gap that a face must be under to get a slot
    double drop;               // to the nearest ground below; negative when it is sunk into
    touch at[MAX_TOUCHES + 1]; // the extra slot is for that ground
} touch_set;

static inline rw_contact touch_contact(const touch *t)
{
    return (rw_contact){t->point, t->normal, t->face, t->part};
}

static inline void touches_clear(touch_set *set)
{
    set->count = 0;
    set->deepest = set->admitted = TOUCH_GAP;
    set->drop = set->at[MAX_TOUCHES].gap = HUGE_VAL;
}

// Gaps this near are one: the faces meet where they are touched.
static const double SAME_GAP = 1e-11;

// Of faces that are equally near, the higher touch counts, and on the edge of a step that of the tread.
static inline bool is_before(const touch *t, double margin, const touch *old)
{
    if (fabs(margin) >= SAME_GAP) {
        return margin > 0;
    }
    return fabs(t->point.y - old->point.y) < PLANE_ROUNDING ? t->level > old->level : t->point.y > old->point.y;
}

static inline void touches_offer_ground(touch_set *set, const touch *t, double drop)
{
    if (is_before(t, set->drop - drop, &set->at[MAX_TOUCHES])) {
        set->at[MAX_TOUCHES] = *t;
        set->drop = drop;
    }
}

// After the last search: the ground below, if it is not touched, becomes a last touch with a positive gap.
static inline void touches_finish(touch_set *set)
{
    if (set->drop < HUGE_VAL && set->at[MAX_TOUCHES].gap >= set->admitted) {
        set->at[set->count++] = set->at[MAX_TOUCHES];
    }
}

static inline void touches_add(touch_set *set, const touch *t)
{
    static const double SAME_DIRECTION = 0.999; // 2.6 degrees
    set->deepest = lesser(set->deepest, t->gap);
    touch *shallowest = set->at;
    for (touch *old = set->at; old < set->at + set->count; old++) {
        if (v3_dot(old->normal, t->normal) > SAME_DIRECTION) {
            if (is_before(t, old->gap - t->gap, old)) {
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
