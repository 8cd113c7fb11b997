/// All of libroomwalk.
#ifndef ROOMWALK_H
#define ROOMWALK_H

#include "section.h"
#include "walker.h"

#endif
