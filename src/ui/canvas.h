// Flat shapes and text over the picture, in pixels from the top left.
#ifndef UI_CANVAS_H
#define UI_CANVAS_H

#include "base/list.h"
#include "base/pixels.h"

#include <glad/gl.h>

typedef struct {
    float x, y;
    packed_colour colour;
} canvas_vertex;

// Zeroed, it is ready for canvas_begin.
typedef struct {
    pixel_size size;
    double unit; // a pixel of the font, and the width of a line
    LIST(canvas_vertex) vertices;
    GLuint program, vertex_array, buffer;
} canvas;

static const packed_colour INK = {{255, 255, 255, 255}};
static const packed_colour DIM_INK = {{160, 168, 178, 255}};
static const packed_colour PANEL = {{18, 22, 28, 205}};
static const packed_colour BLUE = {{0, 150, 255, 255}};
static const packed_colour ORANGE = {{255, 150, 0, 255}};
static const packed_colour RED = {{255, 0, 0, 255}};

// In units.
enum { LINE_HEIGHT = 12, MARGIN = 4 };

// `scale` is the display's, 1 for an ordinary one.
void canvas_begin(canvas *sheet, pixel_size size, double scale);

void canvas_triangle(canvas *sheet, rw_vec2 a, rw_vec2 b, rw_vec2 c, packed_colour colour);
void canvas_rectangle(canvas *sheet, rectangle area, packed_colour colour);
void canvas_line(canvas *sheet, rw_vec2 a, rw_vec2 b, double width, packed_colour colour);
void canvas_disc(canvas *sheet, rw_circle circle, packed_colour colour);

// One line. The font has only ASCII, so anything else shows as '?'.
void canvas_text(canvas *sheet, rw_vec2 corner, const char *line, packed_colour colour);
double canvas_text_width(const canvas *sheet, const char *line);

// Text on a panel, wrapped to the canvas's width, with its lower left corner at `corner`. Returns the panel's top.
double canvas_label(canvas *sheet, rw_vec2 corner, const char *words, packed_colour colour);

// Draws what has been added, within `clip` if that is not null.
void canvas_flush(canvas *sheet, const rectangle *clip);

void canvas_destroy(canvas *sheet);

#endif
