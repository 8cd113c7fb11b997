#include "view_options.h"
#include "model/globs.h"

static void add_number(shell_line *line, const char *name, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", value + 0.0);
    shell_line_add_option(line, name, digits);
}

void write_viewpoint_options(const options *chosen, const model_options *given, const scene *open, shell_line *line)
{
    const player *visitor = &open->visitor;
    const rw_vec3 eye = v3_add(visitor->now.eye, visitor->start.origin);
    char start[3 * 320];
    snprintf(start, sizeof start, "%.4f,%.4f,%.4f", eye.x, eye.y, eye.z);
    shell_line_add_option(line, "--start", start);
    add_number(line, "--yaw", visitor->now.yaw);
    add_number(line, "--pitch", visitor->now.pitch);
    add_number(line, "--fov", chosen->fov);
    shell_line_add_option(line, "--mode", MODE_NAMES[visitor->body.mode]);
    options now = *chosen;
    now.model = *given;
    now.body = visitor->asked;
    options_write(&now, line);
    if (visitor->speed != USUAL_SPEED) {
        add_number(line, "--speed", visitor->speed);
    }
    if (open->show.is_playing) {
        shell_line_add(line, "--animate");
    }
}

void write_view_options(const options *chosen, const model_options *given, const scene *open, shell_line *line)
{
    write_viewpoint_options(chosen, given, open, line);
    options_write_globs(chosen, line);
    for (size_t i = 0; i < open->hidden.elements.count; i++) {
        char exact[PATH_SIZE];
        write_exact_glob(&open->source, open->hidden.elements.at[i], exact);
        shell_line_add_option(line, "--hide", exact);
    }
}
