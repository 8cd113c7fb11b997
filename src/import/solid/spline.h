// B-spline curves and surfaces, rational or not. A curve is a surface with one row.
#ifndef IMPORT_SOLID_SPLINE_H
#define IMPORT_SOLID_SPLINE_H

#include "patch.h"

enum { MAX_SPLINE_DEGREE = 25 };

typedef struct {
    size_t degree, count; // of control points
    LIST(double) knots;   // count + degree + 1, ascending
} spline_axis;

typedef struct {
    rw_vec3 point;
    double weight;
} control_point;

// Zeroed, it is empty.
typedef struct {
    spline_axis axes[2];
    LIST(control_point) controls; // the second axis runs fastest
} spline;

void spline_free(spline *self);

// The rest need one that is.
bool spline_is_valid(const spline *self);

rw_vec3 spline_point(const spline *self, double u, double v);

// Between two values of its parameter, which are held within its range.
void path_add_spline(path *self, const spline *curve, double from, double to, fineness fine);

void grid_from_spline(surface_grid *grid, const spline *surface, fineness fine);

#endif
