// Occlusion culling for software drivers, where a triangle is dear and reading the depth back is cheap. The few chunks
// that hide most are drawn first, and a chunk whose box is wholly behind their depth is left out. Nothing is kept from
// frame to frame, so nothing appears late.
#ifndef RENDER_OCCLUSION_H
#define RENDER_OCCLUSION_H

#include "base/pixels.h"
#include "draw_queue.h"

// Zeroed, it hides nothing.
typedef struct {
    LIST(float) pixels;
    LIST(float) farthest; // depth in each tile of pixels
    pixel_size size;      // of the picture; zero until its depth has been read
} occlusion;

// Moves the chunks that cover most of the picture for their triangles from one queue to the other, until that has
// the wanted number of triangles.
void take_occluders(draw_queue *from, draw_queue *to, size_t wanted);
// From the current framebuffer. Out of memory, it hides nothing.
void occlusion_read(occlusion *self, pixel_size size);
void occlusion_cull(const occlusion *self, const projection *lens, draw_queue *queue);
void occlusion_free(occlusion *self);

#endif
