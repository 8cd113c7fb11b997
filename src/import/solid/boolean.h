// Differences, unions and intersections of solids, convex or not.
#ifndef IMPORT_SOLID_BOOLEAN_H
#define IMPORT_SOLID_BOOLEAN_H

#include "solid.h"

typedef enum {
    BOOLEAN_DIFFERENCE, // the first, less all the others
    BOOLEAN_UNION,
    BOOLEAN_INTERSECTION,
} boolean_operation;

// Adds the result to `made`. `metre` is that length in the solids' units. The operands are changed a little: a face
// within a millimetre of an earlier operand's is moved onto it, or through it where that is curved or warped, so that
// an exporter's rounding leaves no film.
void solid_combine(solid *made, boolean_operation operation, solid *operands, size_t count, double metre);

#endif
