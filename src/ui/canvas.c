#include "canvas.h"
#include "base/report.h"
#include "base/vec.h"
#include "render/program.h"

#include <stb_easy_font.h>
#include <stdio.h>
#include <string.h>

void canvas_begin(canvas *sheet, pixel_size size, double scale)
{
    // The widest panel is 420 units by 230, and has to fit.
    sheet->size = size;
    sheet->unit = greater(floor(lesser(2 * scale + 0.5, lesser(size.width / 420.0, size.height / 230.0))), 1);
    sheet->vertices.count = 0;
}

void canvas_triangle(canvas *sheet, rw_vec2 a, rw_vec2 b, rw_vec2 c, packed_colour colour)
{
    const rw_vec2 corners[3] = {a, b, c};
    if (!list_reserve(&sheet->vertices, 3)) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        sheet->vertices.at[sheet->vertices.count++] = (canvas_vertex){(float)corners[i].x, (float)corners[i].y, colour};
    }
}

static void add_quad(canvas *sheet, const rw_vec2 corners[4], packed_colour colour)
{
    canvas_triangle(sheet, corners[0], corners[1], corners[2], colour);
    canvas_triangle(sheet, corners[0], corners[2], corners[3], colour);
}

void canvas_rectangle(canvas *sheet, rectangle area, packed_colour colour)
{
    add_quad(sheet, (rw_vec2[]){area.min, {area.max.x, area.min.y}, area.max, {area.min.x, area.max.y}}, colour);
}

void canvas_line(canvas *sheet, rw_vec2 a, rw_vec2 b, double width, packed_colour colour)
{
    const double length = hypot(b.x - a.x, b.y - a.y);
    if (length == 0 || greater(a.x, b.x) < 0 || greater(a.y, b.y) < 0 || lesser(a.x, b.x) > sheet->size.width ||
        lesser(a.y, b.y) > sheet->size.height) {
        return;
    }
    // The ends are squared off beyond their points, so that lines meet without a notch.
    const double x = (b.x - a.x) / length * width / 2;
    const double y = (b.y - a.y) / length * width / 2;
    add_quad(sheet,
             (rw_vec2[]){{a.x - x - y, a.y - y + x},
                         {a.x - x + y, a.y - y - x},
                         {b.x + x + y, b.y + y - x},
                         {b.x + x - y, b.y + y + x}},
             colour);
}

void canvas_disc(canvas *sheet, rw_circle circle, packed_colour colour)
{
    enum { STEP = 10 };
    rw_vec2 last = {circle.centre.x + circle.radius, circle.centre.y};
    for (int degrees = STEP; degrees <= 360; degrees += STEP) {
        const rw_vec2 next = {circle.centre.x + circle.radius * cos(degrees * RADIANS_PER_DEGREE),
                              circle.centre.y + circle.radius * sin(degrees * RADIANS_PER_DEGREE)};
        canvas_triangle(sheet, circle.centre, last, next, colour);
        last = next;
    }
}

static char shown(char c)
{
    return (char)(c >= ' ' && c <= '~' ? c : '?');
}

static double advance(const canvas *sheet, char c)
{
    return stb_easy_font_width((char[]){shown(c), 0}) * sheet->unit;
}

void canvas_text(canvas *sheet, rw_vec2 corner, const char *line, packed_colour colour)
{
    corner = (rw_vec2){round(corner.x), round(corner.y)};
    for (; *line; corner.x += advance(sheet, *line++)) {
        float quads[32][4][4]; // each corner is x, y, z and a colour
        const int count = stb_easy_font_print(0, 0, (char[]){shown(*line), 0}, NULL, quads, sizeof quads);
        for (int i = 0; i < count; i++) {
            const rw_vec2 min = {corner.x + (double)quads[i][0][0] * sheet->unit,
                                 corner.y + (double)quads[i][0][1] * sheet->unit};
            const rw_vec2 max = {corner.x + (double)quads[i][2][0] * sheet->unit,
                                 corner.y + (double)quads[i][2][1] * sheet->unit};
            canvas_rectangle(sheet, (rectangle){min, max}, colour);
        }
    }
}

double canvas_text_width(const canvas *sheet, const char *line)
{
    double width = 0;
    for (; *line; line++) {
        width += advance(sheet, *line);
    }
    return width;
}

// As much of the text as fits, ending between words where it can.
static int fitting_length(const canvas *sheet, const char *words, double width)
{
    int last_blank = 0;
    for (int length = 0; words[length]; length++) {
        if (words[length] == ' ') {
            last_blank = length + 1;
        }
        width -= advance(sheet, words[length]);
        if (width < 0) {
            return last_blank > 0 ? last_blank : length + 1;
        }
    }
    return (int)strlen(words);
}

double canvas_label(canvas *sheet, rw_vec2 corner, const char *words, packed_colour colour)
{
    const double margin = MARGIN * sheet->unit;
    const int length = fitting_length(sheet, words, sheet->size.width - corner.x - 3 * margin);
    // The later lines go lower, so they are drawn first.
    const double bottom = words[length] ? canvas_label(sheet, corner, words + length, colour) : corner.y;
    const double top = bottom - (LINE_HEIGHT + 2) * sheet->unit;
    char line[MESSAGE_SIZE];
    snprintf(line, sizeof line, "%.*s", length, words);
    canvas_rectangle(
        sheet, (rectangle){{corner.x, top}, {corner.x + canvas_text_width(sheet, line) + 2 * margin, bottom}}, PANEL);
    canvas_text(sheet, (rw_vec2){corner.x + margin, top + 3 * sheet->unit}, line, colour);
    return top;
}

static void create_objects(canvas *sheet)
{
    sheet->program = program_build("", canvas_vert, canvas_frag);
    glGenVertexArrays(1, &sheet->vertex_array);
    glBindVertexArray(sheet->vertex_array);
    glGenBuffers(1, &sheet->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->buffer);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(canvas_vertex), NULL);
    const void *colour_offset = buffer_offset(offsetof(canvas_vertex, colour));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(canvas_vertex), colour_offset);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

void canvas_flush(canvas *sheet, const rectangle *clip)
{
    if (sheet->vertices.count == 0) {
        return;
    }
    if (!sheet->program) {
        create_objects(sheet);
    }
    if (clip) {
        glEnable(GL_SCISSOR_TEST);
        glScissor((GLint)clip->min.x, sheet->size.height - (GLint)clip->max.y, (GLsizei)(clip->max.x - clip->min.x),
                  (GLsizei)(clip->max.y - clip->min.y));
    }
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(sheet->program);
    glUniform2f(glGetUniformLocation(sheet->program, "size"), (float)sheet->size.width, (float)sheet->size.height);
    glBindVertexArray(sheet->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sheet->vertices.count * sizeof(canvas_vertex)), sheet->vertices.at,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)sheet->vertices.count);
    glDisable(GL_SCISSOR_TEST);
    sheet->vertices.count = 0;
}

void canvas_destroy(canvas *sheet)
{
    glDeleteProgram(sheet->program);
    glDeleteVertexArrays(1, &sheet->vertex_array);
    glDeleteBuffers(1, &sheet->buffer);
    free(sheet->vertices.at);
}
