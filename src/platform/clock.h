// Time that only runs forward.
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

// From an arbitrary start.
double seconds_now(void);

void sleep_for(double seconds);

#endif
