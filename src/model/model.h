// The model: what a file holds, whatever its format. A builder makes it. After that only roles change, and doors are
// parted into frames and leaves.
//
//     element <- instance -> mesh -> material -> image
//
// An element is what a person would name. It is made of instances, each of which puts a mesh somewhere. The vertices
// and triangles of the meshes are a `geometry` of their own, since that is large and most of it is let go once it has
// been used.
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "animation.h"
#include "material.h"
#include "reading.h"

typedef enum {
    ROLE_SOLID,
    ROLE_DOOR,     // seen, and walked through; of a door's instances, only those of its leaves keep this
    ROLE_PASSABLE, // the same, at the user's wish
    ROLE_SCENERY,  // seen as it is, and never in the way: water, grass, a sky
    ROLE_UNSEEN,   // solid, and not drawn: a level's collision mesh
    ROLE_ROOM,     // its shape is known, and is neither seen nor solid
    ROLE_ABSTRACT, // the same for a zone, a clearance or an annotation
    ROLE_LEFT_OUT, // it has no faces in the model
} element_role;

typedef struct {
    string_id id; // unique, and the same on every run
    string_id class_name, name, type_name;
    uint32_t parent; // the element that it lies within, which comes before it; or NONE
    uint32_t storey; // the element of the one that it is on, or is; or NONE
    element_role role;
    uint32_t first_use, use_count; // in `set_uses`
} element;

typedef struct {
    string_id name, value;
} property;

// Elements of one type often share one.
typedef struct {
    string_id name;
    uint32_t first, count; // in `properties`
} property_set;

typedef struct {
    uint32_t element;
    rw_vec3 datum; // a point at its nominal height, in the file's coordinates
} storey;

typedef enum { DOOR_UNKNOWN, DOOR_SWINGS, DOOR_SLIDES, DOOR_LIFTS } door_motion;

// How a file says that a door opens. Directions are in the file's coordinates.
typedef struct {
    uint32_t element;
    door_motion motion;
    rw_vec3 side;    // from its middle towards its hinge, or the way that it slides; zero if it does not say
    rw_vec3 opening; // the way that it swings; zero for either
} door_operation;

// Another name that an element answers to, such as that of its mesh.
typedef struct {
    uint32_t element;
    string_id name;
} alias;

// A run of the geometry's triangles.
typedef struct {
    uint32_t first_triangle, triangle_count;
    uint32_t first_vertex, vertex_count; // its own, if its instances have transforms
    uint32_t material;                   // or NONE
    rw_box bounds;                       // in its own coordinates, if its instances have transforms
} mesh;

typedef struct {
    uint32_t mesh, element;
    uint32_t transform; // from the mesh to the file's coordinates; NONE if the mesh already stands in its place
    element_role role;  // its element's, unless a glob picked it out by its material
    uint32_t joint;     // that it moves with; NONE if it never moves
    uint32_t leaf;      // of a door, that it opens with; or NONE
} instance;

// How the file's coordinates become positions, which are floats and so have to be near zero.
typedef struct {
    reading units;
    transform from_file; // to positions
    rw_vec3 origin;      // of positions, in the coordinates that users see: metres with Y up
} placement;

// Zeroed, it is empty.
typedef struct {
    LIST(element) elements;
    LIST(alias) aliases;
    LIST(storey) storeys;
    LIST(door_operation) operations; // in order of element
    LIST(property) properties;
    LIST(property_set) property_sets;
    LIST(uint32_t) set_uses; // numbers of property sets
    LIST(instance) instances;
    LIST(transform) transforms;
    LIST(mesh) meshes;
    LIST(material) materials;
    LIST(image) images;
    LIST(char) embedded;
    LIST(string_id) sources; // the path of every file that belongs to it
    animation motion;
    string_pool strings;
    placement placement;
    rw_box bounds; // of the positions that are seen or solid
} model;

// Every list of a model but `sources`, for all that copies or frees them alike.
// clang-format off
#define FOR_EACH_MODEL_LIST(action) \
    action(elements) action(aliases) action(storeys) action(operations) action(properties) action(property_sets) \
    action(set_uses) action(instances) action(transforms) action(meshes) action(materials) action(images) \
    action(embedded) action(motion.joints) action(motion.keyframes) action(strings)
// clang-format on

void model_free(model *self);

static inline const char *model_string(const model *self, string_id id)
{
    return pool_string(&self->strings, id);
}

// What to call an element: its name, or failing that its id. NONE is the ground.
const char *element_label(const model *self, uint32_t number);

bool is_terrain(const model *self, const element *which);
size_t model_drawn_images(const model *self);
size_t model_defined_materials(const model *self);

// A set of roles.
typedef unsigned role_set;
#define ROLE_BIT(role) ((role_set)1 << (role))
#define BLOCKING_ROLES (ROLE_BIT(ROLE_SOLID) | ROLE_BIT(ROLE_UNSEEN))
#define PASSABLE_ROLES (ROLE_BIT(ROLE_DOOR) | ROLE_BIT(ROLE_PASSABLE) | ROLE_BIT(ROLE_SCENERY))
#define SEEN_ROLES (ROLE_BIT(ROLE_SOLID) | PASSABLE_ROLES)
#define PRESENT_ROLES (BLOCKING_ROLES | PASSABLE_ROLES)

static inline bool has_role(const instance *copy, role_set roles)
{
    return (ROLE_BIT(copy->role) & roles) != 0;
}

// Joints and then door leaves are numbered together as movers. NONE for an instance that never moves.
static inline uint32_t mover_of(const model *self, const instance *copy)
{
    return copy->leaf == NONE ? copy->joint : (uint32_t)self->motion.joints.count + copy->leaf;
}

// Counts every instance of a mesh.
size_t model_triangles(const model *self, role_set roles);

// Sets the pose of each joint among the positions, at a time or, for NaN, as the file leaves it. `scratch` has space
// for a transform each.
void model_pose_joints(const model *self, double seconds, transform *scratch, rw_pose *poses);

// From the file's coordinates to a position.
static inline rw_vec3 place_point(const placement *how, rw_vec3 point)
{
    return transform_point(&how->from_file, point);
}

#endif
