#include "program.h"
#include "base/report.h"

#include <string.h>

static void attach(GLuint program, GLenum kind, const char *defines, const char *source)
{
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 3, (const char *[]){SHADER_PRELUDE, defines, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_build(const char *defines, const char *vertex_source, const char *fragment_source)
{
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, defines, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, defines, fragment_source);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[MESSAGE_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        say("the graphics driver refused a shader: %s", log);
    }
    return program;
}

render_texture render_texture_create(GLenum format, GLenum filter, int width, int height)
{
    const bool is_depth = format == GL_DEPTH_COMPONENT32F;
    const GLenum channels = format == GL_R8 ? GL_RED : GL_RG;
    render_texture made;
    glGenTextures(1, &made.image);
    glBindTexture(GL_TEXTURE_2D, made.image);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, is_depth ? GL_DEPTH_COMPONENT : channels,
                 format == GL_R8 ? GL_UNSIGNED_BYTE : GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, (GLint)filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &made.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, made.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           made.image, 0);
    if (is_depth) {
        glDrawBuffers(1, &(GLenum){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    return made;
}

void render_texture_destroy(render_texture *self)
{
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteTextures(1, &self->image);
    *self = (render_texture){0};
}

bool driver_is_software(void)
{
    const char *renderer = (const char *)glGetString(GL_DRIVER_NAME);
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "SwiftShader");
}
