#include "shade.h"
#include "sun.h"

enum { OVERHEAD_UNIT = SUN_UNIT + 1, FIRST_UNIT, OVERHEAD_SIDE = 384 };
// In metres: the width and the depth of the view from above, and how far over the eye it starts.
static const float OVERHEAD_SIZE = 18;
static const float OVER_EYE = 0.3f;

projection shade_begin_overhead(shade *self, const projection *lens)
{
    glActiveTexture(GL_TEXTURE0 + OVERHEAD_UNIT);
    if (self->overhead.image == 0) {
        self->overhead = render_texture_create(GL_DEPTH_COMPONENT32F, GL_NEAREST, OVERHEAD_SIDE, OVERHEAD_SIDE);
    }
    glBindTexture(GL_TEXTURE_2D, self->overhead.image);
    glBindFramebuffer(GL_FRAMEBUFFER, self->overhead.framebuffer);
    glViewport(0, 0, OVERHEAD_SIDE, OVERHEAD_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    // It moves by whole texels, so that the shade stays still.
    const float texel = OVERHEAD_SIZE / OVERHEAD_SIDE;
    self->overhead_eye =
        (vec3s){{texel * roundf(lens->eye.x / texel), lens->eye.y + OVER_EYE, texel * roundf(lens->eye.z / texel)}};
    const float scale = 1 / OVERHEAD_SIZE;
    return (projection){
        .eye = self->overhead_eye,
        .view_projection = {{{2 * scale, 0, 0, 0}, {0, 0, scale, 0}, {0, 2 * scale, 0, 0}, {0, 0, 1, 1}}}};
}

static pixel_size half_of(pixel_size size)
{
    return (pixel_size){(size.width + 1) / 2, (size.height + 1) / 2};
}

static void create(shade *self, pixel_size size)
{
    static const char *const DEFINES[SHADE_STAGES] = {"#define GATHER\n", "#define BLUR\n", "#define APPLY\n"};
    static const GLenum FORMATS[SHADE_STAGES] = {GL_DEPTH_COMPONENT32F, GL_RG16F, GL_R8};
    self->size = size;
    for (shade_stage stage = SHADE_GATHER; stage < SHADE_STAGES; stage++) {
        const pixel_size own = stage == SHADE_GATHER ? size : half_of(size);
        render_texture_destroy(&self->inputs[stage]);
        glActiveTexture(GL_TEXTURE0 + FIRST_UNIT + stage);
        self->inputs[stage] =
            render_texture_create(FORMATS[stage], stage == SHADE_APPLY ? GL_LINEAR : GL_NEAREST, own.width, own.height);
        if (self->programs[stage] == 0) {
            self->programs[stage] = program_build(DEFINES[stage], sky_vert, shade_frag);
        }
    }
}

static void run_stage(const shade *self, shade_stage stage, const projection *lens, bool draws_lines)
{
    const GLuint program = self->programs[stage];
    glUseProgram(program);
    glActiveTexture(GL_TEXTURE0 + FIRST_UNIT + stage);
    glBindTexture(GL_TEXTURE_2D, self->inputs[stage].image);
    glUniform1i(glGetUniformLocation(program, "depths"), FIRST_UNIT);
    glUniform1i(glGetUniformLocation(program, "shades"), FIRST_UNIT + (int)stage);
    const vec2s stored = stored_depth();
    glUniform2f(glGetUniformLocation(program, "to_nearness"), 1 / (stored.x * lens->near), stored.y);
    glUniform2f(glGetUniformLocation(program, "size"), (float)self->size.width, (float)self->size.height);
    glUniform1f(glGetUniformLocation(program, "pixel"),
                2 * glms_vec3_norm(lens->to_world.col[1]) / (float)self->size.height);
    glUniform1f(glGetUniformLocation(program, "line_strength"), draws_lines ? 0.36f : 0);
    mat3s turn;
    for (int axis = 0; axis < 3; axis++) {
        turn.col[axis] = glms_vec3_normalize(lens->to_world.col[axis]);
    }
    const vec3s eye = glms_vec3_sub(lens->eye, self->overhead_eye);
    glUniformMatrix3fv(glGetUniformLocation(program, "to_world_axes"), 1, GL_FALSE, (const GLfloat *)turn.raw);
    glUniform1i(glGetUniformLocation(program, "overhead"), OVERHEAD_UNIT);
    glUniform3fv(glGetUniformLocation(program, "eye_in_overhead"), 1, eye.raw);
    glUniform2f(glGetUniformLocation(program, "overhead_scales"), 1 / OVERHEAD_SIZE, OVERHEAD_SIZE / stored.x);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void shade_apply(shade *self, const target *frame, const projection *lens, bool draws_lines)
{
    const pixel_size size = frame->size;
    if (size.width != self->size.width || size.height != self->size.height) {
        create(self, size);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->drawn);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, self->inputs[SHADE_GATHER].framebuffer);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glViewport(0, 0, half_of(size).width, half_of(size).height);
    for (shade_stage stage = SHADE_GATHER; stage < SHADE_APPLY; stage++) {
        glBindFramebuffer(GL_FRAMEBUFFER, self->inputs[stage + 1].framebuffer);
        run_stage(self, stage, lens, draws_lines);
    }
    target_resume(frame);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    run_stage(self, SHADE_APPLY, lens, draws_lines);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

void shade_destroy(shade *self)
{
    for (shade_stage stage = SHADE_GATHER; stage < SHADE_STAGES; stage++) {
        render_texture_destroy(&self->inputs[stage]);
        glDeleteProgram(self->programs[stage]);
    }
    render_texture_destroy(&self->overhead);
    *self = (shade){0};
}
