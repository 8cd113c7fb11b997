// Coloured triangles in the scene, such as a survey's on the floor. They are hidden by what is in front of them.
#ifndef RENDER_MARKS_H
#define RENDER_MARKS_H

#include "camera.h"
#include "model/geometry.h"
#include "program.h"

typedef struct {
    position at;
    packed_colour colour;
} mark_vertex;

// Zeroed, there are none.
typedef struct {
    GLuint program, vertex_array, buffer;
    size_t count;
} marks;

// Three vertices to a triangle.
void marks_set(marks *self, const mark_vertex *vertices, size_t count);

// After the model, whose depth it needs.
void marks_draw(const marks *self, const projection *lens);

void marks_destroy(marks *self);

#endif
