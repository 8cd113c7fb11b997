// The command line.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "render/target.h"
#include "scene/scene.h"

#include <roomwalk/walker.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

enum { OUTPUT_RECORD, OUTPUT_TRACE, OUTPUT_SCREENSHOT, OUTPUT_PLAN, OUTPUT_COUNT };

// What may differ from one model to the next. NaN, zero and UP_UNKNOWN stand for "not given".
typedef struct {
    const char *path; // null for the built-in room
    rw_vec3 start;
    double yaw, pitch, scale;
    up_axis up;
} model_options;

typedef struct {
    model_options model;
    bool has_mode;
    rw_mode mode;
    double fov, speed;
    double radius; // NaN unless given
    double height, step_height, max_slope;
    const char **passable;
    size_t passable_count;
    pixel_size size;
    const char *replay, *outputs[OUTPUT_COUNT];
    bool fullscreen, headless, info, help, version;
} options;

extern const char *const MODE_NAMES[3];

// Says what is wrong if it fails. The passable patterns are gathered at the front of `argv`.
bool options_parse(int argc, char **argv, options *chosen);

model_options model_defaults(const char *path);
rw_settings options_body(const options *chosen, rw_mode mode);
void options_print_help(void);

#endif
