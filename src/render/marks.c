#include "marks.h"

void marks_set(marks *self, const mark_vertex *vertices, size_t count)
{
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
    self->count = count;
}

void marks_draw(const marks *self, const projection *lens)
{
    glUseProgram(self->program);
    glUniformMatrix4fv(glGetUniformLocation(self->program, "view_projection"), 1, GL_FALSE,
                       (const GLfloat *)lens->view_projection.raw);
    glUniform3fv(glGetUniformLocation(self->program, "eye"), 1, lens->eye.raw);
    glBindVertexArray(self->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)self->count);
}

void marks_destroy(marks *self)
{
    if (self->program) {
        glDeleteProgram(self->program);
        glDeleteVertexArrays(1, &self->vertex_array);
        glDeleteBuffers(1, &self->buffer);
    }
    *self = (marks){0};
}
