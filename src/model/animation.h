// Things that move as a file says. A joint is a node whose pose changes with time; what hangs from it moves rigidly.
#ifndef MODEL_ANIMATION_H
#define MODEL_ANIMATION_H

#include "base/list.h"
#include "base/pose.h"

typedef enum { TRACK_POSITION, TRACK_ROTATION, TRACK_SCALE, TRACK_COUNT } track_kind;
typedef enum { BLEND_LINEAR, BLEND_STEP, BLEND_CUBIC } key_blend;

typedef struct {
    double seconds;
    double value[4], slope_in[4], slope_out[4];
} keyframe;

typedef struct {
    uint32_t first, count; // of keyframes, in order of time; with none, the joint keeps that part of its rest pose
    key_blend blend;
    double period; // in seconds, after which it starts again
} track;

typedef struct {
    uint32_t parent;  // the joint that it hangs from, which comes before it; or NONE
    transform offset; // of the nodes between the two, which do not move
    rw_pose rest;
    track tracks[TRACK_COUNT];
} joint;

// Zeroed, nothing moves.
typedef struct {
    LIST(joint) joints;
    LIST(keyframe) keyframes;
} animation;

// Within its offset and its parent.
rw_pose joint_pose(const animation *self, const joint *which, double seconds);

// Whether the joint leaps between two times that are close, as at a step or at the end of a loop that is not closed.
bool joint_leaps(const animation *self, const joint *which, double from, double to);

// The nearest pose, for a transform with no shear the same.
rw_pose pose_of_transform(const transform *t);

#endif
