// One vector path: the build compiles this file once for each instruction set, under the name that it gives.
#include "search_rays.h"
#include "search_sweeps.h"
#include "search_touches.h"

#ifndef SEARCH_PATH
#define SEARCH_PATH rw_search_portable
#endif

const search_path SEARCH_PATH = {find_nearby, find_touches, find_sweep_hit, find_ray_hit};
