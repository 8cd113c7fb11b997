// The command line.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "analysis/body.h"
#include "base/list.h"
#include "base/path.h"
#include "base/pixels.h"
#include "base/report.h"
#include "model/model.h"
#include "shell_line.h"

#include <stdio.h>

static const double USUAL_SPEED = 2.5;

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE, EXIT_FOUND };

typedef enum {
    OUTPUT_RECORD,
    OUTPUT_TRACE,
    OUTPUT_SCREENSHOT,
    OUTPUT_PLAN,
    OUTPUT_SURVEY,
    OUTPUT_PAGE,
    OUTPUT_COUNT
} output_kind;

// What may differ from one model to the next. NaN stands for "not given".
typedef struct {
    path_list files; // none for the built-in room
    bytes parcel;    // in a page: the model itself, for which `files` is only a name
    rw_vec3 start;
    bool may_move_start; // if it has no room, as in a new version of the model
    double yaw, pitch;
    double ground; // minus infinity for none
    reading units;
} model_options;

typedef LIST(const char *) glob_list;

// Its strings are those of the command line.
typedef struct options {
    const struct options *resumed; // a view to go on from, as C copies it; the start stays as it is. May be null.
    model_options model;
    bool has_mode;
    rw_mode mode;
    double fov, speed;
    body_options body;
    glob_list passable, hidden;
    pixel_size size;
    const char *replay, *goal, *outputs[OUTPUT_COUNT];
    bool animate, fullscreen, headless, info, list, help, version;
} options;

// Says what is wrong if it fails. Free the options even then.
bool options_parse(int argc, char **argv, options *chosen);
void options_free(options *chosen);

// With no files.
model_options model_defaults(void);

// The mode that a walk of this model starts in.
rw_mode options_mode(const options *chosen, const model_options *given);

// Whether the survey is to be HTML, and not JSON.
bool wants_report(const options *chosen);

// Whether a run draws anything, or at least tries to.
bool wants_pictures(const options *chosen);

// The options that give the same units and body; and those that pick the same elements.
void options_write(const options *chosen, shell_line *line);
void options_write_globs(const options *chosen, shell_line *line);

void options_print_help(FILE *file);

#endif
