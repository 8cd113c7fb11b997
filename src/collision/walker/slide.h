// Respond: finds the clear pose nearest to where a short move would end.
#ifndef COLLISION_WALKER_SLIDE_H
#define COLLISION_WALKER_SLIDE_H

#include "body.h"

typedef enum {
    SLIDE_FREE,   // every face pushes along its normal
    SLIDE_PUSHED, // the same, and the ground just below is found too
    SLIDE_RIGID,  // every face pushes sideways; the height stays
    SLIDE_AIR,    // walls push sideways, and ground lifts
    SLIDE_GROUND, // as in the air, and the body follows the ground down as well
} slide_style;

typedef enum {
    SLIDE_MOVED,
    SLIDE_BLOCKED, // faces leave no way to gain on the target
    SLIDE_FAILED,  // no clear pose was found
} slide_result;

// `move` is at most a stride long, and horizontal unless the style is free. `to` is valid only if the body moved; it
// has its base and touches, and in the styles that know ground, their roles.
slide_result rw_slide(const body_measures *body, slide_style style, const pose *from, rw_vec3 move, pose *to);

// Pushes a body that overlaps faces to the nearest clear pose, if pushing along their normals finds one.
bool rw_push_out(const body_measures *body, rw_vec3 base, pose *to);

#endif
