// The options that bring back what is on the screen, for C and for a screenshot's metadata.
#ifndef APP_VIEW_OPTIONS_H
#define APP_VIEW_OPTIONS_H

#include "options.h"
#include "sim/scene.h"

// `given` is what the scene was opened with.
void write_view_options(const options *chosen, const model_options *given, const scene *open, shell_line *line);
// The same without those that name elements.
void write_viewpoint_options(const options *chosen, const model_options *given, const scene *open, shell_line *line);

#endif
