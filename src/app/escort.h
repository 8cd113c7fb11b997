// --to: waits for the player to stand, plans a route, walks it, and plans again if the world has changed.
#ifndef APP_ESCORT_H
#define APP_ESCORT_H

#include "errand.h"
#include "sim/guide.h"

typedef enum {
    ESCORT_NONE,
    ESCORT_LANDING,
    ESCORT_PLANNING,
    ESCORT_WALKING,
    ESCORT_NO_ROUTE,
    ESCORT_FAILED
} escort_stage;

// Zeroed, there is nowhere to go.
typedef struct {
    escort_stage stage;
    goal end;
    int waited, plans; // ticks, and routes
    errand planning;
    guide walking;
} escort;

// Says why if the words name no goal, and then has failed.
void escort_begin(escort *self, const scene *open, const char *words);

// Sets the next tick's input, and returns true; or false if it has ended, or no tick may run before the plan is ready.
// Says why if there is no route.
bool escort_input(escort *self, const scene *open, tick_input *next);

static inline bool is_escorting(const escort *self)
{
    return self->stage == ESCORT_LANDING || self->stage == ESCORT_PLANNING || self->stage == ESCORT_WALKING;
}

void escort_stop(escort *self);

#endif
