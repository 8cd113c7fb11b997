// The fixed lengths that movement compares against, in metres, smallest first. Each must stay well above the one
// before:
//
//     PLANE_ROUNDING < SWEEP_SKIN < CLEAR_SLACK < TOUCH_GAP < STEP_ROUNDING < MIN_SLIP < STANDING_GAP < RW_CONTACT_GAP
//
// A body is moved as if it were RW_CONTACT_GAP thicker than it is, and every "gap" is measured from that thicker body.
// So all the errors allowed here happen inside a shell that the real body never reaches.
#ifndef COLLISION_TOLERANCES_H
#define COLLISION_TOLERANCES_H

#include <roomwalk/walker.h>

// Positions and moves beyond this are refused. A double's rounding there is 1e-10, which is under PLANE_ROUNDING.
static const double MAX_REACH = 1e6;

// How far the plane solver's answer may be on the wrong side of a plane.
static const double PLANE_ROUNDING = 1e-9;

// A plane this near to the solver's answer is one of those that shaped it.
static const double SHAPING_DISTANCE = 1e-8;

// A face stops a sweep only if it would come this far inside the radius, so one being slid along never does.
static const double SWEEP_SKIN = 1e-6;

// How far inside a face a body may be and count as clear. More than SWEEP_SKIN, so that where a sweep stops, the body
// fits and can be swept again.
static const double CLEAR_SLACK = 1e-5;

// Nearer than this is touching. More than CLEAR_SLACK, so that a face which has just pushed the body clear is still
// felt. Small, since the next edge of a flat wall, seen from here, must not look like a bump.
static const double TOUCH_GAP = 5e-5;

// Lets a step of exactly the step height be climbed when its height was rounded to a float, up to 5 km out.
static const double STEP_ROUNDING = 5e-4;

// A face must cut this deep into a body on a crest to count as being in its way. It absorbs the same rounding.
static const double CREST_OVERLAP = 5e-4;

// The least drop by which to tell a slope from a wedge: well above the slack, and too small to see.
static const double MIN_SLIP = 0.001;

// A body this near its support stands on it. With the contact gap it stays under 5 mm.
static const double STANDING_GAP = 0.0015;

// How far down a walking body feels for the ground. More than STANDING_GAP; further drops are left to a sweep.
static const double GROUND_DEPTH = 0.01;

// How far a body may slip sideways on its way down a step, round a bump in the wall beside it.
static const double MAX_STEP_DRIFT = 0.01;

#endif
