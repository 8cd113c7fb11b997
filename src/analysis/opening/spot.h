// Judges a spot as a place to start, by what rays from it meet.
#ifndef ANALYSIS_OPENING_SPOT_H
#define ANALYSIS_OPENING_SPOT_H

#include "start.h"

typedef struct {
    rw_contact floor;
    double yaw;    // the best way to face
    double points; // higher is better
    bool is_perch; // the top of a wall or of furniture, with no floor a pace away
} spot;

// Of the floor just under `point`. False if there is none with headroom. It does not check that the body fits.
bool judge_spot(const start_site *site, rw_vec3 point, spot *judged);
// The checks that cost more, and that can only lower the points.
double doubts_about(const start_site *site, const spot *judged);

#endif
