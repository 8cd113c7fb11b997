// Shader programs, textures to draw into, and what the driver can afford.
#ifndef RENDER_PROGRAM_H
#define RENDER_PROGRAM_H

#include "opengl.h"

#include <cglm/struct.h>
#include <stddef.h>

// The files in shaders/, embedded by the build.
extern const char canvas_vert[], canvas_frag[], marks_vert[], marks_frag[], sky_vert[], sky_frag[], shade_frag[],
    surface_vert[], surface_frag[];

// Puts the version and `defines` before both sources. If the driver refuses them it says why, and using the program
// is an OpenGL error.
GLuint program_build(const char *defines, const char *vertex_source, const char *fragment_source);

// OpenGL takes an offset into a buffer as a pointer.
static inline const void *buffer_offset(size_t offset)
{
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

// The scale and offset from a depth of 0 to 1 to what the depth buffer holds.
static inline vec2s stored_depth(void)
{
    return HAS_CLIP_CONTROL ? (vec2s){{1, 0}} : (vec2s){{0.5f, 0.5f}};
}

// A texture with no mipmaps, and a framebuffer that draws only into that.
typedef struct {
    GLuint image, framebuffer;
} render_texture;

// Leaves both bound. The format is GL_DEPTH_COMPONENT32F GL_RG16F or GL_R8.
render_texture render_texture_create(GLenum format, GLenum filter, int width, int height);
void render_texture_destroy(render_texture *self);

// Whether the processor does the drawing, where multisampling and anisotropic filtering cost several times a frame.
bool driver_is_software(void);

#endif
