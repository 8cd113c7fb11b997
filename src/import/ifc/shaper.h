// Turns IFC's geometric entities into transforms, paths, profiles and solids. Each file of this folder does one family.
//
// A function that cannot build its entity names it as the shaper's flaw and returns false, which costs one element.
// A cycle, or work out of all proportion to the file, is a refusal, which costs the file.
#ifndef IMPORT_IFC_SHAPER_H
#define IMPORT_IFC_SHAPER_H

#include "ifc_file.h"
#include "import/solid/boolean.h"
#include "import/solid/patch.h"
#include "import/solid/sweep.h"

typedef enum { REFUSAL_NONE, REFUSAL_CYCLE, REFUSAL_TOO_MUCH, REFUSAL_MEMORY } refusal_kind;

// One for each thread.
typedef struct {
    const ifc_file *file;
    fineness fine;
    entity flaw; // the first, and so the innermost
    refusal_kind refusal;
    int depth;
    size_t work; // entities entered
} shaper;

enum { MAX_NESTING = 200 };

shaper shaper_for(const ifc_file *file);

// How much work one element may take.
size_t work_allowed(const ifc_file *file);

// These two return false. A null entity leaves the blame to the one that refers to it.
bool flawed(shaper *self, entity which);
bool refuse(shaper *self, refusal_kind why, entity which);

// For entities that can hold others of their own family. After a successful `enter`, return through `leave`, which
// passes `is_built` on and blames the entity if that is false.
bool enter(shaper *self, entity which);
bool leave(shaper *self, entity which, bool is_built);

static inline entity child(const shaper *self, entity owner, size_t index)
{
    return child_of(self->file, owner, index);
}

// Zero if it is not given.
static inline double measure(entity owner, size_t index)
{
    return step_number(attribute(owner, index), 0);
}

// placements.c

// One in two dimensions has a z of zero.
bool read_point(shaper *self, entity point, rw_vec3 *found);
typedef LIST(rw_vec3) point_list;
// Adds to the list.
bool read_point_list(shaper *self, entity points, point_list *found);
// Of unit length.
rw_vec3 read_direction(entity direction, rw_vec3 fallback);
// An axis placement of any kind. A null one is the identity.
bool read_axes(shaper *self, entity axes, transform *found);
bool read_operator(shaper *self, entity change, transform *found);
// From a product's own coordinates to the file's.
bool read_placement(shaper *self, entity where, transform *found);

// curves.c; each adds to a path that is empty

bool read_curve(shaper *self, entity curve, path *made);
// Between two values of its parameter, which are NaN where they are not given.
bool read_curve_between(shaper *self, entity curve, double from, double to, path *made);
// From one of its points to another, with or against its own direction.
bool read_edge(shaper *self, entity curve, rw_vec3 from, rw_vec3 to, bool is_forward, path *made);

// splines.c

bool read_spline_curve(shaper *self, entity curve, double from, double to, path *made);
bool read_spline_surface(shaper *self, entity surface, surface_grid *made);

// profiles.c and standard_profiles.c

bool read_profile(shaper *self, entity definition, profile *made);
bool read_standard_profile(shaper *self, entity definition, profile *made);

// Each of these adds an item of its own family to a solid.

bool add_swept_solid(shaper *self, entity item, solid *made);
bool add_primitive(shaper *self, entity item, solid *made);
bool add_brep(shaper *self, entity item, solid *made);
bool add_face_set(shaper *self, entity item, solid *made);
bool add_surface(shaper *self, entity item, solid *made);

// surfaces.c: the part of any surface within these loops, which do not repeat their first points.
bool add_bounded_surface(shaper *self, entity surface, const path *loops, size_t count, bool is_reversed, solid *made);

// items.c: any of them, or a boolean of them, in its own style.
bool add_item(shaper *self, entity item, solid *made);
// If the operation is too much work, this adds the first operand as it is, and returns false.
bool add_combined(const shaper *self, boolean_operation operation, solid *operands, size_t count, solid *made);
// Points and curves have no faces, and are no flaw.
bool is_only_lines(entity item);

#endif
