#include "clock.h"

#include <time.h>
#include <unistd.h>

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void sleep_for(double seconds)
{
    if (seconds > 0) {
        usleep((useconds_t)(seconds * 1e6));
    }
}
