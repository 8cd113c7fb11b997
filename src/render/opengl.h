// OpenGL 3.3, or WebGL 2 with the few things that it spells differently.
#ifndef RENDER_OPENGL_H
#define RENDER_OPENGL_H

#include <stdbool.h>

#ifdef __EMSCRIPTEN__
#include "platform/host.h"

#include <GLES3/gl3.h>

#define SHADER_PRELUDE                                                                                                 \
    "#version 300 es\nprecision highp float;\nprecision highp int;\n"                                                  \
    "precision highp sampler2D;\nprecision highp sampler2DShadow;\n"
#define GL_DRIVER_NAME 0x9246 // UNMASKED_RENDERER_WEBGL
#define CAN_READ_DEPTH false
#define HAS_CLIP_CONTROL host_has_extension("EXT_clip_control")
#define HAS_ANISOTROPY host_has_extension("EXT_texture_filter_anisotropic")
#define LOW_COLOUR GL_RGB565

#define GL_LOWER_LEFT 0x8CA1
#define GL_ZERO_TO_ONE 0x935F
#define GL_TEXTURE_MAX_ANISOTROPY_EXT 0x84FE
#define GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT 0x84FF
#define glClearDepth glClearDepthf
#define glClipControl host_clip_control
#define glMultiDrawElements host_draw_many

#else
#include <glad/gl.h>

#define SHADER_PRELUDE "#version 330 core\n"
#define GL_DRIVER_NAME GL_RENDERER
#define CAN_READ_DEPTH true
#define HAS_CLIP_CONTROL GLAD_GL_ARB_clip_control
#define HAS_ANISOTROPY GLAD_GL_EXT_texture_filter_anisotropic
#define LOW_COLOUR (GLAD_GL_ARB_ES2_compatibility ? GL_RGB565 : GL_RGB5)
#endif

#endif
