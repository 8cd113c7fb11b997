#include "process.h"

#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int stop_signal;

static void note_signal(int number)
{
    stop_signal = number;
}

static void catch_unless_ignored(int number)
{
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN) {
        // Without SA_RESTART, so that a read or write that is blocked gives up.
        sigaction(number, &(struct sigaction){.sa_handler = note_signal}, NULL);
    }
}

void process_begin(void)
{
    // Return the large blocks that loading frees, and keep the small ones that a software driver frees every frame.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);

    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
    catch_unless_ignored(SIGHUP);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool stop_requested(void)
{
    return stop_signal != 0;
}

void end_if_stop_requested(void)
{
    if (stop_signal != 0) {
        signal(stop_signal, SIG_DFL);
        raise(stop_signal);
    }
}

bool errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

void program_folder(char folder[PATH_SIZE])
{
    char path[PATH_SIZE] = "";
    path_folder(readlink("/proc/self/exe", path, sizeof path - 1) > 0 ? path : "", folder);
}
