// Reads a file through Assimp, in this process. Only the importer's child calls it.
#ifndef SCENE_ASSIMP_READER_H
#define SCENE_ASSIMP_READER_H

#include "scene.h"

bool assimp_read(scene *model, report *out);

#endif
