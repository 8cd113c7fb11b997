// Brute-force geometry in double precision that shares no method with the library, to judge it by.
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "meshes.h"

// The distance from the body's surface to the nearest face, negative inside one, or `limit` if that is less.
double oracle_clearance(const test_mesh *mesh, rw_capsule body, double limit);

// The fraction of the way from `from` to `to` at which the first face is crossed; over 1 if none is.
double oracle_crossing(const test_mesh *mesh, rw_vec3 from, rw_vec3 to);

#endif
