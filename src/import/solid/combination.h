// A boolean operation under way, for the two files that work on it.
#ifndef IMPORT_SOLID_COMBINATION_H
#define IMPORT_SOLID_COMBINATION_H

#include "boolean.h"
#include "operand.h"

enum { MAX_CUT_DEPTH = 2000, MAX_WORK = 400000000 }; // the work is in faces looked at: a few seconds' worth

// Where a face of another operand meets the plane of the face being cut.
typedef struct {
    rw_vec3 point, normal; // of that face's plane
    rw_vec3 along;
    double from, to; // the stretch that it covers, along that line
    rw_box bounds;
} blade;

typedef struct {
    size_t first, count;
} span;

typedef struct {
    boolean_operation operation;
    operand *operands;
    size_t count;
    double metre, tolerance;
    size_t work;
    bool has_failed;

    size_t owner; // of the face being cut
    const plane_face *face;
    LIST(blade) blades;
    // These three are stacks, on which each piece puts its own.
    LIST(uint32_t) live_blades, live_operands;
    LIST(rw_vec3) pieces;

    LIST(rw_vec3) kept_points;
    LIST(point_run) kept;
} combination;

static inline bool spend(combination *job, size_t work)
{
    job->work += work;
    job->has_failed |= job->work > MAX_WORK;
    return !job->has_failed;
}

static inline bool holds(combination *job, size_t which, rw_vec3 point)
{
    const operand *other = &job->operands[which];
    return boxes_touch(other->bounds, (rw_box){point, point}) && spend(job, other->faces.count) &&
           operand_holds(other, point);
}

// Empties the stack of operands, and pushes those of the first `count` that reach into the box, but for the owner.
static inline span start_near_operands(combination *job, rw_box bounds, size_t count)
{
    job->live_operands.count = 0;
    for (uint32_t i = 0; i < count && spend(job, 1); i++) {
        if (i != job->owner && boxes_touch(bounds, job->operands[i].bounds)) {
            job->has_failed |= !list_add(&job->live_operands, i);
        }
    }
    return (span){0, job->live_operands.count};
}

// Moves faces of the owner onto those of earlier operands that they all but reach.
void close_films(combination *job, solid *shape);

#endif
