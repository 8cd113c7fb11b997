// A curve as a chain of points. Like a solid, one that runs out of memory or passes a limit is spoilt.
#ifndef IMPORT_SOLID_PATH_H
#define IMPORT_SOLID_PATH_H

#include "base/list.h"
#include "base/transform.h"

// How finely curves are cut.
typedef struct {
    double metre;      // that length in the file's units
    double fixed_step; // radians for each piece of any arc; zero to go by its radius
} fineness;

// No piece strays further than this from its curve, in metres.
static const double CURVE_ERROR = 0.002;

typedef struct {
    rw_vec3 at;
    bool is_smooth; // it lies within a curve, rather than at an end or a corner
} path_point;

// Zeroed, it is empty; `free(chain.points.at)` ends it.
typedef struct {
    LIST(path_point) points;
    bool is_spoilt;
} path;

// A point that repeats the last is left out.
void path_add(path *self, rw_vec3 point, bool is_smooth);

// How many pieces an arc needs: at least two, so that it has a smooth point.
size_t arc_pieces(fineness fine, double radius, double radians);

// An ellipse is the unit circle of its frame. The angles are from the frame's x towards its y, in either order.
void path_add_arc(path *self, const transform *frame, double from, double to, fineness fine);
void path_add_arc_through(path *self, rw_vec3 start, rw_vec3 middle, rw_vec3 end, fineness fine);

// The corner between two straight lines, rounded off. With no radius it is just the corner.
void path_add_fillet(path *self, rw_vec3 before, rw_vec3 corner, rw_vec3 after, double radius, fineness fine);

// Joins another on, closing a gap or an overlap of up to CURVE_ERROR.
void path_append(path *self, const path *other, fineness fine);

// A place on a path is the number of a point, plus a share of the way to the next.
double path_locate(const path *self, rw_vec3 point);

// Adds the part of `whole` between two places. If it is closed, that may go on past its end.
void path_add_part(path *self, const path *whole, double from, double to, fineness fine);

// Whether it ends where it starts.
bool path_is_closed(const path *self, fineness fine);

void path_reverse(path *self);
void path_move(path *self, const transform *move);

// The direction of the curve itself as it leaves a point, and as it arrives at one. They have unit length.
rw_vec3 path_tangent_out(const path *self, size_t point);
rw_vec3 path_tangent_in(const path *self, size_t point);

// Adds a path that runs beside one in the XY plane, on its left for a positive distance.
void path_add_offset(path *self, const path *centre, double distance);

#endif
