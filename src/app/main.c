#include "headless.h"
#include "scene/importer.h"
#include "window.h"

// For what is printed rather than run.
static int print(const options *chosen)
{
    int status = EXIT_DONE;
    output printed;
    output_open(&printed, "-");
    if (chosen->help) {
        options_print_help();
    } else if (chosen->version) {
        puts("roomwalk " ROOMWALK_VERSION);
    } else {
        status = print_info(chosen);
    }
    return output_commit(&printed) ? status : EXIT_FAILED;
}

int main(int argc, char **argv)
{
    importer_run_if_child(argc, argv);
    options chosen;
    if (!options_parse(argc, argv, &chosen)) {
        return EXIT_USAGE;
    }
    tune_allocator();
    catch_signals();
    if (chosen.help || chosen.version || chosen.info) {
        leave(print(&chosen));
    }
    run walk;
    const int status = !run_open(&walk, &chosen) ? EXIT_FAILED
                       : chosen.headless         ? run_headless(&walk)
                                                 : run_window(&walk);
    run_end(&walk);
    leave(status);
}
