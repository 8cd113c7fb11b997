// The chunks that one pass draws from one view, in the order to draw them.
#ifndef RENDER_DRAW_QUEUE_H
#define RENDER_DRAW_QUEUE_H

#include "surfaces.h"

typedef struct {
    uint64_t order;
    const chunk *drawn;
    vec3s centre, half; // of its box, relative to the eye
} queued_chunk;

// Zeroed, it is empty.
typedef struct {
    queued_chunk *at;
    size_t count, triangles;
    uint16_t *nearest; // by batch
} draw_queue;

// False when out of memory. Free it even then.
bool draw_queue_create(draw_queue *queue, const draw_order *sorted);
void draw_queue_free(draw_queue *queue);

// `surfaces` is by batch, and `motions` by mover.
void draw_queue_fill(draw_queue *queue, const draw_order *sorted, const surface *surfaces, const transform *motions,
                     const projection *lens, render_pass pass);
// Opaque batches come the nearest first, each with its nearest chunks first, so that the depth test saves most
// shading. Blended chunks come from the back.
void draw_queue_sort(draw_queue *queue);
// For chunks that are not a model's, in their own order. `at` must have space for them all.
void draw_queue_fill_still(draw_queue *queue, const chunk *chunks, size_t count, const projection *lens);

#endif
