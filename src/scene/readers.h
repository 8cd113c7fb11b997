// From a file's bytes to a scene in the file's own units. On failure the scene still has to be freed.
// Files that the model names are looked for beside `out->path`.
#ifndef SCENE_READERS_H
#define SCENE_READERS_H

#include "scene.h"

// Picks the reader by the extension of `out->path`, and refuses a model with no faces.
bool read_model(bytes content, scene *model, report *out);

bool is_model_name(const char *path);

bool read_obj(bytes content, scene *model, report *out);
bool read_ply(bytes content, scene *model, report *out);
bool read_stl(bytes content, scene *model, report *out);
bool read_gltf(bytes content, scene *model, report *out);

// Adds a library's materials to the scene.
bool read_mtl(bytes content, scene *model, report *out);

// These first check that the file is whole, which Assimp does not.
bool read_fbx(bytes content, scene *model, report *out);
bool read_dae(bytes content, scene *model, report *out);
bool read_3ds(bytes content, scene *model, report *out);
bool read_ifc(bytes content, scene *model, report *out);

#endif
