// The framebuffer that frames are drawn into. A window cannot change its depth of colour or have a float depth buffer.
#ifndef RENDER_TARGET_H
#define RENDER_TARGET_H

#include "base/pixels.h"
#include "opengl.h"

// Zeroed, it has no buffers yet.
typedef struct {
    pixel_size size;
    bool is_16_bit, is_multisampled;
    GLuint drawn, finished; // framebuffers: with depth and perhaps several samples, and with one
    GLuint buffers[3];
} target;

// Makes the target current with this size and depth, and clears its depth. False if the driver cannot.
bool target_begin(target *frame, pixel_size size, bool is_16_bit);

// Makes it current again after drawing elsewhere.
void target_resume(const target *frame);

// The largest area with the picture's shape, in the middle of the window.
pixel_area fit_picture(pixel_size picture, pixel_size window);

// Copies the frame to the window, with black bars where the shapes differ.
void target_show(const target *frame, pixel_size window);

// Reads the frame as RGBA, with the bottom row first.
void target_read(const target *frame, uint8_t *pixels);

void target_destroy(target *frame);

#endif
