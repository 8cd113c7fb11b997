// Makes one loop of a face with holes, by cutting a slit from each hole to the outline.
#ifndef IMPORT_SOLID_HOLES_H
#define IMPORT_SOLID_HOLES_H

#include "solid.h"

// Replaces the loops of the solid's unfinished face. Those that lie beside its outline are no holes, and become the
// unfinished face of `islands`. False when out of memory.
bool join_holes(solid *self, solid *islands);

#endif
