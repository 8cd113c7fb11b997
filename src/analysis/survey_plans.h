// A plan of each storey of a survey, coloured by what is reached, with the findings numbered.
#ifndef ANALYSIS_SURVEY_PLANS_H
#define ANALYSIS_SURVEY_PLANS_H

#include "survey.h"

#include <stdio.h>

// As 0xRRGGBB, on paper and on the screen.
static const uint32_t TILE_COLOURS[TILE_KINDS] = {0x7fd19b, 0xffc46b, 0xc9a0ee};
static const uint32_t FINDING_COLOUR = 0xd6232b;

// SVG for a place in HTML. False when out of memory.
bool write_survey_plans(FILE *file, const survey *self);

#endif
