// Judges a spot as a place to start, by what rays from it meet.
#ifndef ANALYSIS_SPOT_H
#define ANALYSIS_SPOT_H

#include "start.h"

// Finds the floor just under `point` and the best way to face there. Higher is better; minus infinity if there is no
// such floor. A score under `to_beat` may be too kind. It does not check that the body fits.
double spot_score(const start_site *site, rw_vec3 point, double to_beat, rw_contact *floor, double *yaw);

static inline rw_vec3 site_corner(const start_site *site, size_t face, size_t corner)
{
    return v3_of(site->faces.vertices + 3 * (size_t)site->faces.indices[3 * face + corner]);
}

// Twice as long as the area.
static inline rw_vec3 site_normal(const start_site *site, size_t face)
{
    return area_normal((rw_vec3[]){site_corner(site, face, 0), site_corner(site, face, 1), site_corner(site, face, 2)});
}

#endif
