// This process: its memory, its signals and its terminal.
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include "base/path.h"

// Call it first. From then on SIGINT, SIGTERM and SIGHUP only ask the program to stop, unless it was started with them
// ignored, as by nohup; and a closed pipe or a full quota is a failed write.
void process_begin(void);

// How long a wait may last before it looks at this again.
static const double SIGNAL_CHECK_SECONDS = 0.1;

bool stop_requested(void);

// If a signal asked the program to stop, ends the process by that signal, so that a shell sees why.
void end_if_stop_requested(void);

// Whether a person is reading standard error as it is written.
bool errors_go_to_terminal(void);

// That of the program's own file, with links followed.
void program_folder(char folder[PATH_SIZE]);

#endif
