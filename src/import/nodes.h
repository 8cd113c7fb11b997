// Which nodes of a scene graph are elements: those that a person could name. One with no name of its own takes its
// mesh's, and failing that is only a part of the element that it lies within.
#ifndef IMPORT_NODES_H
#define IMPORT_NODES_H

#include "conventions.h"

typedef struct {
    bytes own, of_mesh; // either may be empty
    bool has_mesh;
    const transform *to_file;
} scene_node;

// Sets `owner` to the element that the node's faces and children belong to: a new one, or `parent`, which may be NONE.
static inline bool add_node_element(model_builder *builder, scene_node names, uint32_t parent, uint32_t *owner)
{
    *owner = parent;
    if (!builder->declared.has_start && names_a_start(names.own)) {
        builder->declared.has_start = true;
        builder->declared.start = *names.to_file;
    }
    if (names.own.size > 0) {
        return builder_add_element(builder, names.own, parent, owner) &&
               builder_add_alias(builder, *owner, names.of_mesh);
    }
    const bool needs_element = names.of_mesh.size > 0 || (names.has_mesh && parent == NONE);
    return !needs_element || builder_add_element(builder, names.of_mesh, parent, owner);
}

#endif
