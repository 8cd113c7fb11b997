#include "marks.h"

// Of a grid whose cells are about as large as a room.
static int64_t cell_of(const mark_vertex *corner)
{
    static const float CELL_METRES = 4;
    int64_t cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        cell = cell * 65536 + (int64_t)floorf(corner->at.xyz[axis] / CELL_METRES);
    }
    return cell;
}

static int by_cell(const void *left, const void *right)
{
    return (cell_of(left) > cell_of(right)) - (cell_of(left) < cell_of(right));
}

static void cut_into_chunks(marks *self, mark_vertex *vertices, uint32_t triangles)
{
    if (triangles > 0) {
        qsort(vertices, triangles, 3 * sizeof *vertices, by_cell);
    }
    self->chunks.count = 0;
    for (uint32_t first = 0, end = 0; first < triangles; first = end) {
        rw_box box = NO_BOX;
        for (; end < triangles && by_cell(&vertices[3 * (size_t)first], &vertices[3 * (size_t)end]) == 0; end++) {
            for (size_t corner = 0; corner < 3; corner++) {
                box = box_with(box, v3_of(vertices[3 * (size_t)end + corner].at.xyz));
            }
        }
        (void)list_add(&self->chunks, chunk_in_box(first, end - first, box));
    }
    free(self->queue.at);
    self->queue.at = malloc((self->chunks.count + 1) * sizeof *self->queue.at);
    self->chunks.count = self->queue.at ? self->chunks.count : 0;
}

void marks_set(marks *self, mark_vertex *vertices, size_t count)
{
    cut_into_chunks(self, vertices, (uint32_t)(count / 3));
    if (!self->program) {
        self->program = program_build("", marks_vert, marks_frag);
        glGenVertexArrays(1, &self->vertex_array);
        glGenBuffers(1, &self->buffer);
    }
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof *vertices, NULL);
    const void *colours = buffer_offset(offsetof(mark_vertex, colour));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof *vertices, colours);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

void marks_draw(marks *self, const projection *lens, const occlusion *hiders)
{
    glUseProgram(self->program);
    glUniformMatrix4fv(glGetUniformLocation(self->program, "view_projection"), 1, GL_FALSE,
                       (const GLfloat *)lens->view_projection.raw);
    glUniform3fv(glGetUniformLocation(self->program, "eye"), 1, lens->eye.raw);
    glBindVertexArray(self->vertex_array);
    draw_queue_fill_still(&self->queue, self->chunks.at, self->chunks.count, lens);
    occlusion_cull(hiders, lens, &self->queue);
    for (size_t i = 0; i < self->queue.count; i++) {
        const chunk *next = self->queue.at[i].drawn;
        glDrawArrays(GL_TRIANGLES, 3 * (GLint)next->first, 3 * (GLsizei)next->count);
    }
}

void marks_destroy(marks *self)
{
    if (self->program) {
        glDeleteProgram(self->program);
        glDeleteVertexArrays(1, &self->vertex_array);
        glDeleteBuffers(1, &self->buffer);
    }
    free(self->chunks.at);
    draw_queue_free(&self->queue);
    *self = (marks){0};
}
