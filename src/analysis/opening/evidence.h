// What a model looks like if one direction is up. Points all over its faces cast rays, which find the floors and
// ceilings round them. None of that needs the unit, so the lengths can then be tried in each.
#ifndef ANALYSIS_OPENING_EVIDENCE_H
#define ANALYSIS_OPENING_EVIDENCE_H

#include "sketch.h"

enum { SAMPLES = 768 };

typedef struct {
    rw_vec3 point, normal;
    const sketch_face *face;
} sample;

// Those with even numbers are spread by area. The others favour small faces, which is where steps and door jambs are.
void spread_samples(const sketch *model_sketch, sample samples[SAMPLES]);

// Three axes, about square to each other, along which most faces lie, whatever the file's own are.
transform find_own_axes(const sample samples[SAMPLES]);

// Each is from -1 to 1, and is higher for the right way up.
typedef enum {
    SIGN_LEVEL,    // floors and ceilings have more area than the walls that face any one way
    SIGN_SQUARE,   // faces are level or upright
    SIGN_ENCLOSED, // a covered floor has walls round it, unlike a wall of a roofless model on its side
    SIGN_STANDING, // upright faces are nearer to a floor than to a ceiling
    SIGN_CLUTTER,  // so are level faces within a room
    SIGN_DOORWAYS, // openings reach the floor, and not the ceiling
    SIGN_STAIRS,   // steps rise behind their risers
    SIGN_ROOFS,    // sloping faces are over level ones
    SIGN_WINDING,  // more level faces look up than down
    SIGN_ZERO,     // a floor, or the foot of the walls, lies at the coordinate zero
    SIGN_COUNT,
} up_sign;

typedef enum { SIZE_CEILING, SIZE_WALL, SIZE_DOORWAY, SIZE_TABLE, SIZE_RISER, SIZE_FLOOR, SIZE_COUNT } size_kind;

typedef struct {
    double length;     // typical, in the file's units
    double confidence; // from 0, if there are none, to 1
} measured_size;

typedef struct {
    double signs[SIGN_COUNT];
    measured_size sizes[SIZE_COUNT];
} evidence;

// For `axis` as up, and for its opposite. False when out of memory.
bool gather_evidence(const sketch *model_sketch, const sample samples[SAMPLES], rw_vec3 axis, evidence found[2]);

#endif
