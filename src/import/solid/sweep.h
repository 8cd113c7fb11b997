// Solids that a flat profile leaves behind as it moves: straight, round an axis, or along a path.
#ifndef IMPORT_SOLID_SWEEP_H
#define IMPORT_SOLID_SWEEP_H

#include "path.h"
#include "solid.h"

typedef enum { LOOP_OUTLINE, LOOP_HOLE, LOOP_OPEN } loop_kind;

typedef struct {
    path chain;
    loop_kind kind;
} profile_loop;

// In the XY plane. Each outline is followed by its holes. An open loop sweeps a sheet. Zeroed, it is empty.
typedef struct {
    LIST(profile_loop) loops;
    bool is_spoilt;
} profile;

void profile_free(profile *self);

// Takes the path, which may be wound either way and need not repeat its first point.
void profile_add(profile *self, path *chain, loop_kind kind, fineness fine);

void profile_add_circle(profile *self, double radius, loop_kind kind, fineness fine);

// The hole of a tube. It has as many pieces as the outline, or a thin wall would be cut through.
void profile_add_bore(profile *self, double radius, double outer_radius, fineness fine);

// Moves the loops from `first` on.
void profile_move(profile *self, size_t first, const transform *move);

// Where a loop has fewer points than its like in the other profile, this repeats some. Weld what is made of them.
void profile_match(profile *self, const profile *other);

// Adds a solid from one profile, placed by one transform, to another. The two must have like loops.
void solid_loft(solid *self, const profile *start, transform from, const profile *end, transform to);

// `end` may be `start`.
void solid_revolve(solid *self, const profile *start, const profile *end, rw_vec3 point, rw_vec3 axis, double radians,
                   fineness fine);

// Which way the profile's x points as it goes along a path.
typedef enum {
    GUIDE_UNTWISTED, // wherever twists least
    GUIDE_FIXED,     // towards `direction`
    GUIDE_ACROSS,    // square to both the path and `direction`
    GUIDE_RADIAL,    // away from the line through `point` along `direction`
} guide_kind;

typedef struct {
    guide_kind kind;
    rw_vec3 direction, point;
} sweep_guide;

// Corners are mitred.
void solid_sweep(solid *self, const profile *shape, const path *along, sweep_guide guide, fineness fine);

// From the origin to a far corner.
void solid_add_box(solid *self, const transform *frame, rw_vec3 corner);

#endif
