// Flat shapes and text over the picture, in pixels from the top left.
#ifndef UI_CANVAS_H
#define UI_CANVAS_H

#include "base/bytes.h"
#include "font.h"
#include "render/camera.h"

typedef struct {
    float x, y;
    packed_colour colour;
    float u, v; // in the font's atlas
} canvas_vertex;

// Zeroed, it is ready for canvas_begin.
typedef struct {
    pixel_size size;
    double unit;   // the width of a line: two pixels on an ordinary display
    int text_size; // in pixels to the em
    font letters;
    LIST(canvas_vertex) vertices;
    GLuint program, vertex_array, buffer;
} canvas;

static const packed_colour INK = {{255, 255, 255, 255}};
static const packed_colour DIM_INK = {{160, 168, 178, 255}};
static const packed_colour PANEL = {{18, 22, 28, 205}};
static const packed_colour NOTICE_INK = {{255, 224, 130, 255}};
static const packed_colour BLUE = {{0, 150, 255, 255}};
static const packed_colour ORANGE = {{255, 150, 0, 255}};
static const packed_colour RED = {{255, 0, 0, 255}};

static inline packed_colour colour_of(uint32_t rgb, uint8_t alpha)
{
    return (packed_colour){{(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, alpha}};
}

// In units.
enum { MARGIN = 4 };

static inline double line_height(const canvas *sheet)
{
    return round(1.25 * sheet->text_size);
}

// `zoom` is of text and lines: 1 on an ordinary display.
void canvas_begin(canvas *sheet, pixel_size size, double zoom);

void canvas_triangle(canvas *sheet, rw_vec2 a, rw_vec2 b, rw_vec2 c, packed_colour colour);
void canvas_rectangle(canvas *sheet, rectangle area, packed_colour colour);
void canvas_line(canvas *sheet, rw_vec2 a, rw_vec2 b, double width, packed_colour colour);
void canvas_disc(canvas *sheet, rw_circle circle, packed_colour colour);

// One line, from its top left corner.
void canvas_text(canvas *sheet, rw_vec2 corner, bytes line, packed_colour colour);
double canvas_text_width(canvas *sheet, bytes line);

// Where a position of the scene is in the picture. False if it is behind the eye.
bool canvas_locate(const canvas *sheet, const projection *lens, rw_vec3 point, rw_vec2 *pixel);
// A line between two positions, which shows through whatever is in front of it.
void canvas_edge(canvas *sheet, const projection *lens, rw_vec3 from, rw_vec3 to, packed_colour colour);

// Draws what has been added, within `clip` if that is not null.
void canvas_flush(canvas *sheet, const rectangle *clip);

void canvas_destroy(canvas *sheet);

#endif
