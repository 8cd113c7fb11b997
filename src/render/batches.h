// Sorts a scene's triangles for drawing: by look, and within a look into chunks that can each be left out of a view.
// Needs no OpenGL, so it runs while that starts.
#ifndef RENDER_BATCHES_H
#define RENDER_BATCHES_H

#include "scene/scene.h"

typedef struct {
    uint32_t first, count; // of triangles
    uint32_t look;
    float min[3], max[3];
} chunk;

typedef struct {
    uint32_t material; // or NONE
    bool passable;
} look;

typedef struct {
    triangle *triangles;
    LIST(chunk) chunks;
    LIST(look) looks;
} batches;

// False when out of memory. Free them even then.
bool batches_build(const scene *model, batches *made);
void batches_free(batches *made);

#endif
