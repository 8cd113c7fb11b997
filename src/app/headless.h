// The two ways to run with no display. Each returns the exit status.
#ifndef APP_HEADLESS_H
#define APP_HEADLESS_H

#include "run.h"

int print_info(const options *chosen);
int run_headless(run *walk);

#endif
