// Level, solid ground round a model. It spreads from outside until it meets the model, and also fills what it cannot
// get into if that has no floor. So a basement or a stair down stays open, and a courtyard does not.
#ifndef ANALYSIS_OPENING_GROUND_H
#define ANALYSIS_OPENING_GROUND_H

#include "start.h"

// Zeroed, there is none.
typedef struct {
    double height;
    LIST(position) corners;
    LIST(triangle) faces;
} ground;

// The height at which the model needs ground, or NaN if it needs none: for one with no floor, its lowest point; and
// for a building with no terrain, the level of its entrance.
double ground_needed(const start_site *site);

// False when out of memory. Free it even then.
bool ground_create(const start_site *site, double height, ground *made);
void ground_free(ground *self);

static inline rw_mesh ground_mesh(const ground *self)
{
    return (rw_mesh){(const float *)self->corners.at, self->corners.count, (const uint32_t *)self->faces.at,
                     self->faces.count};
}

#endif
