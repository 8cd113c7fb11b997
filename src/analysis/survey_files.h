// A survey as JSON for scripts, and as one HTML file for people.
#ifndef ANALYSIS_SURVEY_FILES_H
#define ANALYSIS_SURVEY_FILES_H

#include "survey.h"

#include <stdio.h>

// False when out of memory.
bool survey_write_json(FILE *file, const survey *self);

// So that a report stays small enough to send, only the first findings have a picture.
enum { MAX_PICTURES = 40 };

typedef struct {
    const char *title;
    const char *command; // the program's name and those options that set the model and the body, ready for a shell
    // Writes a PNG file of that view in base64, or is null.
    void (*write_picture)(void *context, viewpoint view, FILE *file);
    void *context;
} report_extras;

bool survey_write_html(FILE *file, const survey *self, const report_extras *extras);

#endif
