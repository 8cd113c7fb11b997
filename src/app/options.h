// The command line.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "analysis/body.h"
#include "base/list.h"
#include "base/path.h"
#include "base/pixels.h"
#include "base/report.h"
#include "model/model.h"

#include <stdio.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE, EXIT_FOUND };

typedef enum { OUTPUT_RECORD, OUTPUT_TRACE, OUTPUT_SCREENSHOT, OUTPUT_PLAN, OUTPUT_SURVEY, OUTPUT_COUNT } output_kind;

// What may differ from one model to the next. NaN stands for "not given".
typedef struct {
    path_list files; // none for the built-in room
    rw_vec3 start;
    bool may_move_start; // if it has no room, as in a new version of the model
    double yaw, pitch;
    double ground; // minus infinity for none
    reading units;
} model_options;

typedef LIST(const char *) glob_list;

// Its strings are those of the command line.
typedef struct {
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

// A line for a shell. Zeroed, it is empty. What does not fit is cut.
typedef struct {
    char words[8 * MESSAGE_SIZE];
} shell_line;

// Quotes the word if it needs that.
void shell_line_add(shell_line *line, const char *word);
void shell_line_add_option(shell_line *line, const char *name, const char *value);
// The options that give the same units, elements and body.
void options_write(const options *chosen, shell_line *line);

void options_print_help(FILE *file);

#endif
