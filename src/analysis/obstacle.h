// What keeps a body from a place: the body is driven at it until it stops, and what it then touches is measured.
#ifndef ANALYSIS_OBSTACLE_H
#define ANALYSIS_OBSTACLE_H

#include "site.h"

typedef enum { STOP_WALL, STOP_WIDTH, STOP_HEIGHT, STOP_STEP, STOP_SLOPE, STOP_DROP } obstacle_kind;

typedef struct {
    obstacle_kind kind;
    rw_vec3 at;                      // on the floor
    rw_vec3 way;                     // in which the body was going
    uint32_t element, other_element; // each may be NONE; the second is the other side of a gap
    double measured, needed;         // metres or degrees; an endless drop is infinite
} obstacle;

// Whether a spot of the helper's is within what the real body's reach takes in, with its wider girth.
bool is_covered(const site *self, const rw_reach *reach, rw_vec3 feet);

// On the way that the helper took to one of its spots.
obstacle obstacle_on_way(const site *self, const rw_reach *reach, const rw_reach *helper, uint32_t spot);

// On the straight line from one of the body's own spots.
obstacle obstacle_towards(const site *self, rw_vec3 from, rw_vec3 to);

// Such as: the door "Front" is 0.76 m wide, and the wheelchair needs 0.815
void describe_obstacle(const site *self, const obstacle *which, char *words, size_t size);

#endif
