// In a browser there are no signals: the page ends the worker. It reads what the program says, and shows why a model
// was refused.
#include "process.h"

void process_begin(void)
{
}

bool stop_requested(void)
{
    return false;
}

void end_if_stop_requested(void)
{
}

bool errors_go_to_terminal(void)
{
    return true;
}

void program_folder(char folder[PATH_SIZE])
{
    path_folder("/bin/roomwalk", folder);
}
