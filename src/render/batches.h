// Sorts a model's triangles for drawing. A batch is all that is shaded alike; within it they are in chunks, each of
// which can be left out of a view. It needs no OpenGL, so it runs while that starts.
#ifndef RENDER_BATCHES_H
#define RENDER_BATCHES_H

#include "model/geometry.h"

typedef struct {
    uint32_t material; // or NONE
    uint32_t mover;    // or NONE
    uint32_t mesh;     // that all its chunks share, each in a place of its own; or NONE
    bool is_veil;      // the user has made it passable
    bool is_one_sided; // other faces lie back to back with it
    float area;
    float fine_area; // of triangles as small as a scan's
} batch;

typedef struct {
    uint32_t first, count; // of triangles
    uint32_t batch;
    uint32_t instance; // that places a shared mesh
    float min[3], max[3];
} chunk;

static inline chunk chunk_in_box(uint32_t first, uint32_t count, rw_box box)
{
    chunk made = {.first = first, .count = count};
    memcpy(made.min, position_of(box.min).xyz, sizeof made.min);
    memcpy(made.max, position_of(box.max).xyz, sizeof made.max);
    return made;
}

// Zeroed, there are none.
typedef struct {
    triangle *triangles;
    size_t triangle_count;
    LIST(chunk) chunks;
    LIST(batch) batches;
} draw_order;

// False when out of memory. Free it even then.
bool draw_order_build(const model *source, const geometry *merged, draw_order *made);
void draw_order_free(draw_order *order);

#endif
