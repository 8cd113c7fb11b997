// What game engines and level editors say by names: Godot's suffixes, Unreal's collision prefixes, start nodes, and the
// tool textures of Quake maps. Each gives some faces another role.
#ifndef IMPORT_CONVENTIONS_H
#define IMPORT_CONVENTIONS_H

#include "model/builder.h"

bool names_a_start(bytes node_name);

// How many instances each rule has changed. Zeroed, none.
typedef struct {
    size_t left_out, unseen, scenery;
    bool is_brush_map; // its objects are named as TrenchBroom's exporter names them
} conventions;

// The rules that need no units. False when out of memory.
bool apply_named_conventions(model_builder *builder, conventions *applied);
// Lets a body through sheets of water and tufts of grass, and leaves out the markers of starts. These are told by their
// name and their shape. False when out of memory.
bool apply_shaped_conventions(model_builder *builder, reading units, conventions *applied);
// One line, unless there is nothing to tell.
void say_conventions(const model_builder *builder, reading units, const conventions *applied);

#endif
