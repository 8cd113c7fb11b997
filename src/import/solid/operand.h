// A solid as a boolean operation sees it: convex faces with their planes, and an inside.
#ifndef IMPORT_SOLID_OPERAND_H
#define IMPORT_SOLID_OPERAND_H

#include "seams.h"

typedef struct {
    point_run run; // in the operand's `corners`
    rw_vec3 normal;
    rw_box bounds;
} plane_face;

// Zeroed, it is empty.
typedef struct {
    LIST(rw_vec3) corners;
    LIST(plane_face) faces;
    rw_box bounds;
} operand;

// Joins neighbouring facets where they are in one plane, so that there is less to cut. False when out of memory.
bool operand_create(const solid *source, double tolerance, operand *made);
void operand_free(operand *self);

// By counting the faces that a ray crosses, so it does not depend on how they are wound. A sheet has no inside.
bool operand_holds(const operand *self, rw_vec3 point);

static inline double height_above(const operand *self, const plane_face *face, rw_vec3 point)
{
    return v3_dot(face->normal, v3_sub(point, self->corners.at[face->run.first]));
}

#endif
