// What an OBJ file's faces belong to: an object, a group within it, and a material from a library.
// Objects and groups are elements. A group may be left and taken up again.
#ifndef IMPORT_OBJ_OBJ_GROUPS_H
#define IMPORT_OBJ_OBJ_GROUPS_H

#include "base/text.h"
#include "import/readers.h"

typedef struct {
    model_builder *builder;
    project *files;
    name_index libraries; // by path: those that have been read
    name_index materials, groups;
    bytes object_name, group_name;
    uint32_t object; // NONE until it has a face
    uint32_t material;
    bool has_changed; // since the last face
    bool lacks_library, has_warned;
} obj_groups;

obj_groups obj_groups_begin(model_builder *builder, project *files);
void obj_groups_free(obj_groups *groups);

// Each of these takes the rest of the line.
bool obj_read_libraries(obj_groups *groups, text *in);
void obj_read_grouping(obj_groups *groups, text *in, bytes keyword);

// Call it before a face if `has_changed`.
bool obj_begin_faces(obj_groups *groups);

#endif
