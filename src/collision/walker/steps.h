// Whether a touch that is too steep to stand on is the edge of a step.
#ifndef COLLISION_WALKER_STEPS_H
#define COLLISION_WALKER_STEPS_H

#include "body.h"

enum { MAX_VERDICTS = 8 };

// Judging an edge takes several searches, and a fine mesh has many touches on one edge. So each verdict is kept for the
// touches near it, while the body comes from one pose. Set `count` to zero.
typedef struct {
    int count;
    struct edge_verdict {
        rw_vec3 point, outward, crest;
        bool is_step;
    } at[MAX_VERDICTS];
} edge_verdicts;

// Whether a step at this touch may have its top at this height.
bool rw_is_within_step(const body_measures *body, const pose *from, const pose *at, const touch *t, double height);

// Sets the `rest` of an edge that bears the body.
bool rw_try_as_tread(const body_measures *body, const pose *from, const pose *at, edge_verdicts *known, touch *edge);

#endif
