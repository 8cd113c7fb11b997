// A route to a goal, or in the user's terms why there is none.
#ifndef ANALYSIS_JOURNEY_H
#define ANALYSIS_JOURNEY_H

#include "site.h"

// Null if there is none, and then the report's error says so. `has_no_route` tells that from any other failure.
rw_route *plan_journey(const site *self, const goal *end, bool *has_no_route);

#endif
