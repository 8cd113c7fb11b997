// A model in words and numbers, for --info and --list.
#ifndef ANALYSIS_LISTING_H
#define ANALYSIS_LISTING_H

#include "model/geometry.h"

#include <stdio.h>

// "X,Y,Z" in the coordinates that users see.
void write_position(FILE *file, const model *source, rw_vec3 point);

// The lines of --info that are about the model alone.
void write_model_facts(FILE *file, const model *source, const geometry *merged);

// A row for each element that has faces, or holds others that do. False when out of memory.
bool write_element_list(FILE *file, const model *source, const geometry *merged);

#endif
