#include "program.h"
#include "base/report.h"

#include <string.h>

static void attach(GLuint program, GLenum kind, const char *defines, const char *source)
{
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", defines, source}, NULL);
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

bool driver_is_software(void)
{
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "SwiftShader");
}
