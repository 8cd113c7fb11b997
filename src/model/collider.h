// A model's faces as the collision library sees them. The library knows faces only by their number in a mesh, so a
// collider also keeps the way back from that number to an element.
#ifndef MODEL_COLLIDER_H
#define MODEL_COLLIDER_H

#include "figure.h"
#include "geometry.h"

#include <roomwalk/world.h>

// From face `first` up to the next span's, every face is of one element.
typedef struct {
    uint32_t first, element;
} element_span;

// In order of `first`. Zeroed, it is empty; `free(spans.at)` ends it.
typedef LIST(element_span) element_spans;

// Says that the faces from `first` on are of this element. False when out of memory.
bool spans_add(element_spans *spans, uint32_t first, uint32_t element_number);

// The face must be one of those that the spans cover.
uint32_t spans_element(const element_spans *spans, uint32_t face);

// Some of a merged geometry's faces, as one mesh. It borrows the geometry's arrays where it can.
typedef struct {
    rw_mesh mesh;
    triangle *copy; // null if all the faces are in it
} face_selection;

// False when out of memory. `free(selection.copy)` ends it.
bool select_faces(const model *source, const geometry *merged, role_set roles, face_selection *selection);

// The faces that move with one joint.
typedef struct {
    uint32_t joint;
    rw_shape *shape;
    element_spans spans;
} collider_part;

// Zeroed, it is empty.
typedef struct {
    rw_world *world;
    element_spans spans;
    LIST(collider_part) parts; // by id, less one
} collider;

// Of the faces with these roles. `joints` must be at rest. Destroy the collider even after a failure.
rw_status collider_create(const model *source, const geometry *merged, const figure *joints, role_set roles,
                          collider *made);
void collider_destroy(collider *self);

// Moves the parts as the joints moved in their last tick.
void collider_follow(collider *self, const figure *joints);

uint32_t collider_element(const collider *self, rw_contact contact);

// A walker moves in the first. The second is there so that a ray can meet a door.
typedef enum { COLLIDER_BLOCKING, COLLIDER_PASSABLE, COLLIDER_COUNT } collider_kind;

// The element that a ray meets first, or NONE.
uint32_t pick_element(const collider colliders[COLLIDER_COUNT], rw_vec3 origin, rw_vec3 move);

#endif
