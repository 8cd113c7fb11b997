// The survey in a run: shown by V, and written by --survey.
#ifndef APP_SURVEYING_H
#define APP_SURVEYING_H

#include "errand.h"
#include "painter.h"
#include "platform/output.h"

// Starts, follows or drops the survey, as the panels ask, and shows it once it is ready. Waits up to `seconds` for
// that.
void follow_survey(errand *surveying, const scene *open, hud *panels, painter *drawing, double seconds);

// Takes it off the screen, and cancels it.
void drop_survey(errand *surveying, hud *panels, painter *drawing);

// Makes the survey and writes it. `drawing` is null where there is no OpenGL. Returns the exit status.
int write_survey(const scene *open, const options *chosen, painter *drawing, output *out);

#endif
