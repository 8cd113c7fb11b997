#include "target.h"
#include "program.h"

enum { SAMPLES = 4 };

static void attach(GLuint buffer, GLenum attachment, GLenum format, int samples, pixel_size size)
{
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void create(target *frame, pixel_size size, bool is_16_bit)
{
    *frame = (target){.size = size, .is_16_bit = is_16_bit, .is_multisampled = !is_16_bit && !driver_is_software()};
    const GLenum format = is_16_bit ? LOW_COLOUR : GL_RGBA8;
    glGenRenderbuffers(3, frame->buffers);
    glGenFramebuffers(1, &frame->finished);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->finished);
    attach(frame->buffers[0], GL_COLOR_ATTACHMENT0, format, 0, size);
    frame->drawn = frame->finished;
    if (frame->is_multisampled) {
        glGenFramebuffers(1, &frame->drawn);
        glBindFramebuffer(GL_FRAMEBUFFER, frame->drawn);
        attach(frame->buffers[1], GL_COLOR_ATTACHMENT0, format, SAMPLES, size);
    }
    attach(frame->buffers[2], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, frame->is_multisampled ? SAMPLES : 0, size);
}

void target_resume(const target *frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, frame->drawn);
    glViewport(0, 0, frame->size.width, frame->size.height);
}

bool target_begin(target *frame, pixel_size size, bool is_16_bit)
{
    if (size.width != frame->size.width || size.height != frame->size.height || is_16_bit != frame->is_16_bit) {
        target_destroy(frame);
        create(frame, size, is_16_bit);
    }
    target_resume(frame);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return false;
    }
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glClear(GL_DEPTH_BUFFER_BIT);
    return true;
}

// Leaves the single-sampled frame bound for reading.
static void resolve(const target *frame)
{
    const pixel_size size = frame->size;
    if (frame->is_multisampled) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->drawn);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame->finished);
        glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->finished);
}

pixel_area fit_picture(pixel_size picture, pixel_size window)
{
    const bool is_wider = window.width * picture.height > window.height * picture.width;
    const int width = is_wider ? window.height * picture.width / picture.height : window.width;
    const int height = is_wider ? window.height : window.width * picture.height / picture.width;
    return (pixel_area){(window.width - width) / 2, (window.height - height) / 2, width, height};
}

void target_show(const target *frame, pixel_size window)
{
    resolve(frame);
    const pixel_area area = fit_picture(frame->size, window);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (area.width != window.width || area.height != window.height) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    // Nearest, so that a 16-bit picture gains no colours in between.
    glBlitFramebuffer(0, 0, frame->size.width, frame->size.height, area.x, area.y, area.x + area.width,
                      area.y + area.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_read(const target *frame, uint8_t *pixels)
{
    resolve(frame);
    glReadPixels(0, 0, frame->size.width, frame->size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void target_destroy(target *frame)
{
    glDeleteFramebuffers(2, (GLuint[]){frame->drawn, frame->finished});
    glDeleteRenderbuffers(3, frame->buffers);
    *frame = (target){0};
}
