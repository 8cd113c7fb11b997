// Shader programs, and what the driver can afford.
#ifndef RENDER_PROGRAM_H
#define RENDER_PROGRAM_H

#include <glad/gl.h>
#include <stdbool.h>
#include <stddef.h>

// The files in shaders/, embedded by the build.
extern const char canvas_vert[], canvas_frag[], marks_vert[], marks_frag[], sky_vert[], sky_frag[], surface_vert[],
    surface_frag[];

// Puts the version and `defines` before both sources. If the driver refuses them it says why, and using the program
// is an OpenGL error.
GLuint program_build(const char *defines, const char *vertex_source, const char *fragment_source);

// OpenGL takes an offset into a buffer as a pointer.
static inline const void *buffer_offset(size_t offset)
{
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

// Whether the processor does the drawing, where multisampling and anisotropic filtering cost several times a frame.
bool driver_is_software(void);

#endif
