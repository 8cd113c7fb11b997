#include "view_options.h"

static void add_number(shell_line *line, const char *name, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", value + 0.0);
    shell_line_add_option(line, name, digits);
}

void write_view_options(const options *chosen, const model_options *given, const scene *open, shell_line *line)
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
    for (size_t i = 0; i < open->hidden.elements.count; i++) {
        char exact[PATH_SIZE];
        snprintf(exact, sizeof exact, "id:%s",
                 model_string(&open->source, open->source.elements.at[open->hidden.elements.at[i]].id));
        shell_line_add_option(line, "--hide", exact);
    }
}
