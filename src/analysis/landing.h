// Where to put a body that cannot walk to its goal.
#ifndef ANALYSIS_LANDING_H
#define ANALYSIS_LANDING_H

#include "model/collider.h"
#include "places.h"
#include <roomwalk/walker.h>

// The eye of a body that stands as near to the goal's middle as it fits. False if there is no such place.
bool find_landing(const collider *solid, const places *named, rw_box focus, rw_settings body, const goal *end,
                  rw_vec3 *eye);

#endif
