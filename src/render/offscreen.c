#include "offscreen.h"

#include <glad/gl.h>
#include <stddef.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

bool offscreen_start(void)
{
    static const EGLint CORE_3_3[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)) {
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, CORE_3_3);
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) &&
            gladLoadGL(eglGetProcAddress)) {
            return true;
        }
    }
    return false;
}
