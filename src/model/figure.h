// Where each joint of a model is now, and where it was a tick ago.
#ifndef MODEL_FIGURE_H
#define MODEL_FIGURE_H

#include "model.h"

// Zeroed, it has no joints. Each array is by joint.
typedef struct {
    size_t count;
    rw_pose *now, *before;
    transform *from_rest; // takes a position of the merged geometry to the joint's own coordinates
    transform *scratch;
    bool *has_leapt; // in the last tick, so that it passed through nothing between
} figure;

// As the file leaves it. False when out of memory; free it even then.
bool figure_create(const model *source, figure *made);
void figure_free(figure *self);

// Goes on from one time to the next. With a `from` of NaN, every joint leaps.
void figure_advance(figure *self, const model *source, double from, double to);

// For a tick in which nothing moves.
void figure_hold(figure *self);

// Takes a joint's faces in the merged geometry to where they are, a share of the way through the last tick.
transform figure_motion(const figure *self, uint32_t joint_number, double share);

#endif
