// Darkens what has been drawn, from its depth: soft shade where surfaces meet, and fine lines on creases and
// outlines. The eye cannot see what hangs over a floor, so that comes from a second view, straight down from just above
// the eye. shade.frag has the method.
#ifndef RENDER_SHADE_H
#define RENDER_SHADE_H

#include "camera.h"
#include "program.h"
#include "target.h"

typedef enum { SHADE_GATHER, SHADE_BLUR, SHADE_APPLY, SHADE_STAGES } shade_stage;

// Zeroed, it has no textures yet.
typedef struct {
    pixel_size size;
    render_texture inputs[SHADE_STAGES]; // the depth, and what the first two stages yield
    render_texture overhead;
    vec3s overhead_eye;
    GLuint programs[SHADE_STAGES];
} shade;

// Makes the view from above the cleared target, and gives it. Draw all that is solid into it.
projection shade_begin_overhead(shade *self, const projection *lens);
// Leaves the target current, with the depth test on and blending off.
void shade_apply(shade *self, const target *frame, const projection *lens, bool draws_lines);
void shade_destroy(shade *self);

#endif
