/// All of libroomwalk.
#ifndef ROOMWALK_H
#define ROOMWALK_H

#include "parts.h"
#include "reach.h"
#include "section.h"
#include "walker.h"

#endif
