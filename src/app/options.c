#include "options.h"
#include "base/path.h"
#include "base/text.h"
#include "sim/keys.h"
#include "ui/key_help.h"

typedef enum {
    TAKES_NOTHING,
    TAKES_NUMBER,
    TAKES_PATH,
    TAKES_MODE,
    TAKES_BODY,
    TAKES_POINT,
    TAKES_AXIS,
    TAKES_GROUND,
    TAKES_GLOB,
    TAKES_SIZE
} value_kind;

typedef struct {
    const char *name, *value, *help;
    value_kind kind;
    size_t offset;
    double low, high;
} flag;

#define FIELD(member) offsetof(options, member)

static const flag FLAGS[] = {
    {"--mode", "classic|fly|walk", "How the camera moves (room: classic; model: walk)", TAKES_MODE, FIELD(mode), 0, 0},
    {"--start", "X,Y,Z", "The camera's place, after --scale and --up", TAKES_POINT, FIELD(model.start), 0, 0},
    {"--yaw", "DEG", "0 looks along -Z, 90 along +X", TAKES_NUMBER, FIELD(model.yaw), -1e6, 1e6},
    {"--pitch", "DEG", "Positive looks up", TAKES_NUMBER, FIELD(model.pitch), -90, 90},
    {"--fov", "DEG", "Vertical field of view (65)", TAKES_NUMBER, FIELD(fov), 1, 179},
    {"--speed", "M/S", "Walking speed (2.5)", TAKES_NUMBER, FIELD(speed), 0, MAX_SPEED},
    {"--body", "person|wheelchair|player", "Who walks (person)", TAKES_BODY, FIELD(body.kind), 0, 0},
    {"--radius", "M", "The body's radius (0.25; classic: 0.5)", TAKES_NUMBER, FIELD(body.radius), 0.01, 100},
    {"--height", "M", "The body's height (1.8)", TAKES_NUMBER, FIELD(body.height), 0.04, 1000},
    {"--step-height", "M", "The highest step that is climbed (0.35)", TAKES_NUMBER, FIELD(body.step_height), 0, 1000},
    {"--max-slope", "DEG", "The steepest slope that is walked (50)", TAKES_NUMBER, FIELD(body.max_slope), 0, 89},
    {"--jump", "M", "The height of a jump (0.82)", TAKES_NUMBER, FIELD(body.jump_height), 0, 500},
    {"--gravity", "M/S2", "The pull of gravity (9.81)", TAKES_NUMBER, FIELD(body.gravity), 0, 1000},
    {"--scale", "FACTOR", "Metres per unit of the file", TAKES_NUMBER, FIELD(model.units.scale), 1e-9, 1e9},
    {"--up", "x|y|z|-x|-y|-z|X,Y,Z", "The file's up axis, or any direction", TAKES_AXIS, FIELD(model.units.up), 0, 0},
    {"--ground", "Y|none", "Level, solid ground round the model, at this height", TAKES_GROUND, FIELD(model.ground),
     -1e8, 1e8},
    {"--pass", "GLOB", "Elements that do not block; repeatable", TAKES_GLOB, FIELD(passable), 0, 0},
    {"--hide", "GLOB", "Elements that are neither drawn nor solid; repeatable", TAKES_GLOB, FIELD(hidden), 0, 0},
    {"--animate", "", "Play a glTF file's node animations from the start", TAKES_NOTHING, FIELD(animate), 0, 0},
    {"--size", "WxH", "Size of the window or screenshot (1024x640)", TAKES_SIZE, FIELD(size), 0, 0},
    {"--fullscreen", "", "Start as after Enter: 640x480, 16-bit colour", TAKES_NOTHING, FIELD(fullscreen), 0, 0},
    {"--replay", "FILE", "Play these keys, then exit; - is standard input", TAKES_PATH, FIELD(replay), 0, 0},
    {"--record", "FILE", "Write the run as a replay; - is standard output", TAKES_PATH, FIELD(outputs[OUTPUT_RECORD]),
     0, 0},
    {"--trace", "FILE", "Write each tick's position; - is standard output", TAKES_PATH, FIELD(outputs[OUTPUT_TRACE]), 0,
     0},
    {"--screenshot", "FILE.png", "Write the view at the end of the run", TAKES_PATH, FIELD(outputs[OUTPUT_SCREENSHOT]),
     0, 0},
    {"--plan", "FILE.svg", "Write the plan of the storey where the run ends", TAKES_PATH, FIELD(outputs[OUTPUT_PLAN]),
     0, 0},
    {"--to", "X,Y,Z|NAME", "Walk to that floor, room or storey, after any replay", TAKES_PATH, FIELD(goal), 0, 0},
    {"--survey", "FILE", "Write where the body can go, as .json or .html; - is JSON", TAKES_PATH,
     FIELD(outputs[OUTPUT_SURVEY]), 0, 0},
    {"--page", "FILE.html", "Write the model and the program as one file for any browser", TAKES_PATH,
     FIELD(outputs[OUTPUT_PAGE]), 0, 0},
    {"--headless", "", "No window: play the replay at full speed and exit", TAKES_NOTHING, FIELD(headless), 0, 0},
    {"--info", "", "Print facts about the model and exit", TAKES_NOTHING, FIELD(info), 0, 0},
    {"--list", "", "Print the model's elements and exit", TAKES_NOTHING, FIELD(list), 0, 0},
    {"--help", "", "Print this help and exit", TAKES_NOTHING, FIELD(help), 0, 0},
    {"--version", "", "Print the version and exit", TAKES_NOTHING, FIELD(version), 0, 0},
};

enum { FLAG_COUNT = sizeof FLAGS / sizeof *FLAGS, MAX_PIXELS = 16384 };

static bool parse_size(const char *value, pixel_size *size)
{
    double sides[2] = {0};
    const bool parsed = parse_numbers(bytes_of(value), strchr(value, 'X') ? 'X' : 'x', sides, 2);
    for (int i = 0; i < 2; i++) {
        if (!parsed || !within(sides[i], 1, MAX_PIXELS) || sides[i] != floor(sides[i])) {
            return false;
        }
    }
    *size = (pixel_size){(int)sides[0], (int)sides[1]};
    return true;
}

// `count` if it is none of them.
static int find_word(const char *value, const char *const *words, int count)
{
    int found = 0;
    while (found < count && !word_is(bytes_of(value), words[found])) {
        found++;
    }
    return found;
}

// In a value's place, it means that the value was forgotten.
static bool is_flag(const char *word)
{
    return strncmp(word, "--", 2) == 0;
}

static bool parse_value(const flag *which, const char *value, options *chosen)
{
    void *field = (char *)chosen + which->offset;
    double xyz[3] = {0};
    switch (which->kind) {
    case TAKES_GROUND:
        chosen->model.ground = -HUGE_VAL;
        return word_is(bytes_of(value), "none") ||
               (parse_numbers(bytes_of(value), ' ', field, 1) && within(chosen->model.ground, which->low, which->high));
    case TAKES_NUMBER:
        return parse_numbers(bytes_of(value), ' ', field, 1) && within(*(double *)field, which->low, which->high);
    case TAKES_POINT: {
        const bool parsed = parse_numbers(bytes_of(value), ',', xyz, 3);
        chosen->model.start = v3(xyz[0], xyz[1], xyz[2]);
        return parsed;
    }
    case TAKES_MODE:
        chosen->mode = (rw_mode)find_word(value, MODE_NAMES, MODE_COUNT);
        chosen->has_mode = true;
        return (int)chosen->mode < MODE_COUNT;
    case TAKES_BODY:
        chosen->body.kind = (body_kind)find_word(value, BODY_NAMES, BODY_COUNT);
        return chosen->body.kind < BODY_COUNT;
    case TAKES_AXIS:
        return parse_up(bytes_of(value), field);
    case TAKES_SIZE:
        return parse_size(value, field);
    case TAKES_GLOB:
        return !is_flag(value) && list_add((glob_list *)field, value);
    default:
        *(const char **)field = value;
        return *value && !is_flag(value);
    }
}

static const flag *find_flag(const char *word, size_t length)
{
    for (const flag *f = FLAGS; f < FLAGS + FLAG_COUNT; f++) {
        if (strlen(f->name) == length && strncmp(f->name, word, length) == 0) {
            return f;
        }
    }
    return NULL;
}

// Returns how many words it took; zero if they are wrong.
static int parse_flag(char *const *words, options *chosen)
{
    const char *word = strcmp(words[0], "-h") == 0 ? "--help" : words[0];
    const size_t length = strcspn(word, "=");
    const flag *which = find_flag(word, length);
    if (!which || (which->kind == TAKES_NOTHING && word[length])) {
        say("unknown option \"%s\"; see roomwalk --help", word);
        return 0;
    }
    if (which->kind == TAKES_NOTHING) {
        *((bool *)chosen + which->offset) = true;
        return 1;
    }
    const char *value = word[length] ? word + length + 1 : words[1];
    if (value && parse_value(which, value, chosen)) {
        return word[length] ? 1 : 2;
    }
    if (!value) {
        say("%s needs a value: %s", which->name, which->value);
    } else if (which->kind == TAKES_NUMBER) {
        say("%s takes a number from %g to %g, not \"%s\"", which->name, which->low, which->high, value);
    } else {
        say("%s takes %s%s, not \"%s\"", which->name, which->value,
            which->kind == TAKES_SIZE ? ", each from 1 to 16384" : "", value);
    }
    return 0;
}

model_options model_defaults(void)
{
    const double unset = (double)NAN;
    return (model_options){.start = {unset, unset, unset}, .yaw = unset, .pitch = unset, .ground = unset};
}

bool wants_report(const options *chosen)
{
    const char *path = chosen->outputs[OUTPUT_SURVEY];
    return path && (path_has_extension(path, ".html") || path_has_extension(path, ".htm"));
}

bool wants_pictures(const options *chosen)
{
    return !chosen->headless || chosen->outputs[OUTPUT_SCREENSHOT] || wants_report(chosen);
}

static bool go_together(const options *chosen)
{
    const rw_settings body = body_settings(chosen->body, RW_MODE_WALK);
    const rw_mode mode = options_mode(chosen, &chosen->model);
    const char *survey_path = chosen->outputs[OUTPUT_SURVEY];
    if ((mode != RW_MODE_CLASSIC || survey_path) && body.height < 2 * body.radius) {
        say("--height %g is less than twice --radius %g; raise the one or lower the other", body.height, body.radius);
    } else if (survey_path && strcmp(survey_path, "-") != 0 && !path_has_extension(survey_path, ".json") &&
               !wants_report(chosen)) {
        say("--survey takes a name that ends in .json or .html, or -, not \"%s\"", survey_path);
    } else if (chosen->goal && !chosen->replay && (mode != RW_MODE_WALK || chosen->speed < 0.01)) {
        say("--to walks, so it needs --mode walk and a --speed of at least 0.01");
    } else {
        return true;
    }
    return false;
}

bool options_parse(int argc, char **argv, options *chosen)
{
    *chosen = (options){
        .model = model_defaults(), .fov = 65, .speed = USUAL_SPEED, .body = default_body(), .size = {1024, 640}};
    bool only_names = false;
    for (int i = 1, taken = 1; i < argc; i += taken) {
        taken = 1;
        if (!only_names && strcmp(argv[i], "--") == 0) {
            only_names = true;
        } else if (!only_names && argv[i][0] == '-') {
            taken = parse_flag(argv + i, chosen);
        } else if (!path_list_add(&chosen->model.files, argv[i])) {
            say("the models' names are past the limit of %zu characters; open them from their own folder",
                sizeof chosen->model.files.names);
            taken = 0;
        }
        if (taken == 0) {
            return false;
        }
    }
    chosen->headless |= chosen->outputs[OUTPUT_SURVEY] || chosen->outputs[OUTPUT_PAGE];
    return go_together(chosen);
}

void options_free(options *chosen)
{
    free((void *)chosen->passable.at);
    free((void *)chosen->hidden.at);
}

rw_mode options_mode(const options *chosen, const model_options *given)
{
    if (chosen->has_mode) {
        return chosen->mode;
    }
    return given->files.count > 0 || chosen->goal ? RW_MODE_WALK : RW_MODE_CLASSIC;
}

void options_write(const options *chosen, shell_line *line)
{
    shell_line_add_option(line, "--body", BODY_NAMES[chosen->body.kind]);
    for (const flag *f = FLAGS; f < FLAGS + FLAG_COUNT; f++) {
        const void *field = (const char *)chosen + f->offset;
        const bool is_of_body = f->offset >= FIELD(body) && f->offset < FIELD(body) + sizeof chosen->body;
        const bool is_measure = is_of_body || (f->offset == FIELD(model.units.scale) && chosen->model.units.scale > 0);
        char number[UP_NAME_SIZE];
        if (f->kind == TAKES_NUMBER && is_measure && !isnan(*(const double *)field)) {
            snprintf(number, sizeof number, "%.9g", *(const double *)field);
            shell_line_add_option(line, f->name, number);
        } else if (f->kind == TAKES_GROUND && !isnan(chosen->model.ground)) {
            snprintf(number, sizeof number, "%.9g", chosen->model.ground);
            shell_line_add_option(line, f->name, isinf(chosen->model.ground) ? "none" : number);
        } else if (f->kind == TAKES_AXIS && knows_up(chosen->model.units)) {
            name_up(chosen->model.units.up, number);
            shell_line_add_option(line, f->name, number);
        }
    }
}

void options_write_globs(const options *chosen, shell_line *line)
{
    for (const flag *f = FLAGS; f < FLAGS + FLAG_COUNT; f++) {
        const void *field = (const char *)chosen + f->offset;
        for (size_t i = 0; f->kind == TAKES_GLOB && i < ((const glob_list *)field)->count; i++) {
            shell_line_add_option(line, f->name, ((const glob_list *)field)->at[i]);
        }
    }
}

void options_print_help(FILE *file)
{
    fputs("Usage: roomwalk [MODEL]... [OPTION]...\n"
          "Walk through a model: OBJ, glTF, GLB, PLY, STL, FBX, DAE, 3DS or IFC, or one in a zip.\n"
          "Several open as one. With no MODEL, walk the built-in room.\n\nOptions:\n",
          file);
    for (const flag *f = FLAGS; f < FLAGS + FLAG_COUNT; f++) {
        fprintf(file, "  %s %-*s %s\n", f->name, 30 - (int)strlen(f->name), f->value, f->help);
    }
    fputs("\nKeys:\n", file);
    for (int i = 0; i < CONTROL_COUNT; i++) {
        fprintf(file, "  %-31s %s\n", CONTROLS[i].keys, CONTROLS[i].action);
    }
}
