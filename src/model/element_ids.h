// Ids for formats that have none. They are made from names, so that they mostly survive a new export: "table" if only
// one element is called that, and otherwise "table#1", "table#2" and so on, in the file's order.
#ifndef MODEL_ELEMENT_IDS_H
#define MODEL_ELEMENT_IDS_H

#include "model.h"

// Gives an id to each element that has none, or whose id another shares. False when out of memory.
bool give_element_ids(model *draft);

#endif
