// Cuts a polygon, concave or not, into triangles.
#ifndef SCENE_POLYGON_H
#define SCENE_POLYGON_H

#include "scene.h"

enum { MAX_POLYGON_CORNERS = 20000 };

// `corners` are three or more vertex numbers of the scene, and are overwritten.
bool scene_add_polygon(scene *model, uint32_t *corners, size_t count, report *out);

#endif
