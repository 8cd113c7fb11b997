// Picks what to do: print something, or run one of the ends.
#include "analysis/listing.h"
#include "headless.h"
#include "import/import.h"
#include "load.h"
#include "overwriting.h"
#include "platform/output.h"
#include "platform/process.h"
#include "window/window.h"

#include <errno.h>

static void print_start(FILE *file, const scene *opened)
{
    const player *visitor = &opened->visitor;
    fputs("start: ", file);
    write_position(file, &opened->source, visitor->now.eye);
    fprintf(file, "\nyaw: %g\nmode: %s\n", visitor->start.view.yaw, MODE_NAMES[visitor->start.mode]);
}

static bool print_model(const options *chosen, output *out)
{
    scene *opened = load_now(chosen, &chosen->model, chosen->info ? FOR_FACTS : FOR_LISTING);
    if (opened && chosen->info) {
        write_model_facts(output_stream(out), &opened->source, &opened->merged);
        print_start(output_stream(out), opened);
    }
    if (opened && chosen->list && !write_element_list(output_stream(out), &opened->source, &opened->merged)) {
        output_fail(out, ENOMEM);
    }
    const bool is_opened = opened != NULL;
    scene_destroy(opened);
    return is_opened;
}

static int print(const options *chosen)
{
    output *out = output_open("-");
    if (!out) {
        return EXIT_FAILED;
    }
    bool is_printed = true;
    if (chosen->help) {
        options_print_help(output_stream(out));
    } else if (chosen->version) {
        fputs("roomwalk " ROOMWALK_VERSION "\n", output_stream(out));
    } else {
        is_printed = print_model(chosen, out);
    }
    return output_commit(out) && is_printed ? EXIT_DONE : EXIT_FAILED;
}

static int run(const options *chosen)
{
    app *program = app_create(chosen);
    if (!program) {
        return EXIT_FAILED;
    }
    const int status = chosen->headless ? run_headless(program, chosen) : run_window(program, chosen);
    end_if_stop_requested(); // rather than wait for a load to notice
    app_destroy(program);
    return status;
}

int main(int argc, char **argv)
{
    import_run_if_child(argc, argv);
    process_begin();
    options chosen;
    int status = EXIT_USAGE;
    if (options_parse(argc, argv, &chosen) && outputs_spare_arguments(&chosen)) {
        status = chosen.help || chosen.version || chosen.info || chosen.list ? print(&chosen) : run(&chosen);
    }
    options_free(&chosen);
    end_if_stop_requested();
    return status;
}
