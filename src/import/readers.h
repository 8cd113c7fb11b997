// One function for each format. Each writes a file's content to a builder, in the file's own units.
#ifndef IMPORT_READERS_H
#define IMPORT_READERS_H

#include "model/builder.h"
#include "project.h"

// `files` is where to look for the files that this one names.
typedef bool reader(bytes content, model_builder *builder, project *files);

reader read_obj, read_ply, read_stl, read_gltf, read_ifc;

// These go through Assimp.
reader read_fbx, read_dae, read_3ds;

#endif
