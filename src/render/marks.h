// Coloured triangles in the scene, such as a survey's on the floor. They are hidden by what is in front of them.
#ifndef RENDER_MARKS_H
#define RENDER_MARKS_H

#include "occlusion.h"

typedef struct {
    position at;
    packed_colour colour;
} mark_vertex;

// Zeroed, there are none.
typedef struct {
    GLuint program, vertex_array, buffer;
    LIST(chunk) chunks;
    draw_queue queue;
} marks;

// Three vertices to a triangle. It puts the triangles in another order. Out of memory, some are left out.
void marks_set(marks *self, mark_vertex *vertices, size_t count);

// After the model, whose depth it needs.
void marks_draw(marks *self, const projection *lens, const occlusion *hiders);

void marks_destroy(marks *self);

#endif
