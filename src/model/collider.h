// A model's faces as the collision library sees them. What never moves is one mesh, but for shared meshes, which are a
// part for each instance; and each joint is a part. The library knows faces only by number, so a collider also keeps
// the way back from a contact to an instance.
#ifndef MODEL_COLLIDER_H
#define MODEL_COLLIDER_H

#include "figure.h"
#include "geometry.h"
#include <roomwalk/world.h>

// From face `first` up to the next span's, the faces are those of one instance.
typedef struct {
    uint32_t first, instance;
} instance_span;

typedef struct {
    uint32_t joint;             // or NONE
    uint32_t first_span, spans; // none for the ground
} collider_part;

// Zeroed, it is empty.
typedef struct {
    const model *source;
    const geometry *merged;
    rw_world *world;
    LIST(instance_span) spans;
    LIST(collider_part) parts; // by id
    size_t first_joint_part;
    LIST(rw_shape *) shapes;
} collider;

// Of the faces with these roles. The model and the geometry's positions and triangles must outlive it. Destroy it even
// after a failure.
rw_status collider_create(const model *source, const geometry *merged, const figure *joints, role_set roles,
                          collider *made);
void collider_destroy(collider *self);

// Adds faces that belong to no element.
rw_status collider_add_ground(collider *self, rw_mesh faces);

// Moves the parts as the joints moved in their last tick.
void collider_follow(collider *self, const figure *joints);

// These are NONE for the ground.
uint32_t collider_instance(const collider *self, rw_contact contact);
uint32_t collider_element(const collider *self, rw_contact contact);
// The corners of the face, at rest. False for the ground.
bool collider_corners(const collider *self, rw_contact contact, rw_vec3 corners[3]);

// A walker moves in the first. The second is there so that a ray can meet a door.
typedef enum { COLLIDER_BLOCKING, COLLIDER_PASSABLE, COLLIDER_COUNT } collider_kind;

#endif
