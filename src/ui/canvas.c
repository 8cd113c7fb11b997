#include "canvas.h"
#include "base/unicode.h"
#include "render/program.h"

void canvas_begin(canvas *sheet, pixel_size size, double zoom)
{
    sheet->size = size;
    sheet->unit = round(2 * zoom);
    sheet->text_size = (int)round(13 * zoom);
    sheet->vertices.count = 0;
    font_prepare(&sheet->letters);
}

void canvas_triangle(canvas *sheet, rw_vec2 a, rw_vec2 b, rw_vec2 c, packed_colour colour)
{
    const rw_vec2 corners[3] = {a, b, c};
    if (!list_reserve(&sheet->vertices, 3)) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        sheet->vertices.at[sheet->vertices.count++] =
            (canvas_vertex){(float)corners[i].x, (float)corners[i].y, colour, 0.5f, 0.5f};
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

static void add_glyph(canvas *sheet, rw_vec2 pen, glyph shape, packed_colour colour)
{
    static const int CORNERS[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const pixel_area area = shape.in_atlas;
    for (size_t i = 0; area.width > 0 && i < COUNT_OF(CORNERS) && list_reserve(&sheet->vertices, COUNT_OF(CORNERS) - i);
         i++) {
        const int x = CORNERS[i][0] * area.width;
        const int y = CORNERS[i][1] * area.height;
        sheet->vertices.at[sheet->vertices.count++] =
            (canvas_vertex){(float)(round(pen.x) + shape.left + x), (float)(round(pen.y) + shape.top + y), colour,
                            (float)(area.x + x), (float)(area.y + y)};
    }
}

void canvas_text(canvas *sheet, rw_vec2 corner, bytes line, packed_colour colour)
{
    rw_vec2 pen = {round(corner.x), corner.y + 0.95 * sheet->text_size};
    for (const char *at = line.at; at < line.at + line.size;) {
        const glyph next = font_glyph(&sheet->letters, next_character(&at), sheet->text_size);
        add_glyph(sheet, pen, next, colour);
        pen.x += next.advance;
    }
}

double canvas_text_width(canvas *sheet, bytes line)
{
    double width = 0;
    for (const char *at = line.at; at < line.at + line.size;) {
        width += font_glyph(&sheet->letters, next_character(&at), sheet->text_size).advance;
    }
    return ceil(width);
}

static vec4s clip_position(const projection *lens, rw_vec3 point)
{
    const rw_vec3 p = v3_sub(point, v3_of(lens->eye.raw));
    return glms_mat4_mulv(lens->view_projection, (vec4s){{(float)p.x, (float)p.y, (float)p.z, 1}});
}

static rw_vec2 pixel_of(const canvas *sheet, vec4s clipped)
{
    return (rw_vec2){(1 + (double)(clipped.x / clipped.w)) * sheet->size.width / 2,
                     (1 - (double)(clipped.y / clipped.w)) * sheet->size.height / 2};
}

bool canvas_locate(const canvas *sheet, const projection *lens, rw_vec3 point, rw_vec2 *pixel)
{
    const vec4s clipped = clip_position(lens, point);
    *pixel = pixel_of(sheet, clipped);
    return clipped.w >= lens->near;
}

void canvas_edge(canvas *sheet, const projection *lens, rw_vec3 from, rw_vec3 to, packed_colour colour)
{
    const vec4s ends[2] = {clip_position(lens, from), clip_position(lens, to)};
    if (ends[0].w < lens->near && ends[1].w < lens->near) {
        return;
    }
    rw_vec2 pixels[2];
    for (int i = 0; i < 2; i++) {
        const float behind = lens->near - ends[i].w;
        pixels[i] = pixel_of(
            sheet, behind > 0 ? glms_vec4_lerp(ends[i], ends[1 - i], behind / (ends[1 - i].w - ends[i].w)) : ends[i]);
    }
    canvas_line(sheet, pixels[0], pixels[1], sheet->unit, colour);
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
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(canvas_vertex), buffer_offset(offsetof(canvas_vertex, u)));
    glEnableVertexAttribArray(2);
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
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, sheet->letters.atlas);
    glBindSampler(0, 0);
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
    font_destroy(&sheet->letters);
}
