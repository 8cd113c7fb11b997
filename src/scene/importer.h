// Runs Assimp in a child process, so that its crashes and hangs become a message.
// The child is this same program, started under the name IMPORTER_NAME.
#ifndef SCENE_IMPORTER_H
#define SCENE_IMPORTER_H

#include "scene.h"

#define IMPORTER_NAME "roomwalk-importer"

// Reads the file `out->path`, of about `size` bytes, in place of `model`. `advice` ends the message if that fails.
bool import_with_assimp(size_t size, const char *advice, scene *model, report *out);

// For the top of main: if this process was started as the child, does its work and exits.
void importer_run_if_child(int argc, char **argv);

#endif
