// For --to and G: waits for the player to stand, plans a route, walks it, and plans again if the world has changed.
#ifndef APP_ESCORT_H
#define APP_ESCORT_H

#include "errand.h"
#include "sim/guide.h"
#include "ui/go_list.h"

typedef enum {
    ESCORT_NONE,
    ESCORT_LANDING,
    ESCORT_PLANNING,
    ESCORT_WALKING,
    ESCORT_TURNING,
    ESCORT_NO_ROUTE,
    ESCORT_FAILED
} escort_stage;

// Zeroed, there is nowhere to go.
typedef struct {
    escort_stage stage;
    destination to;
    bool may_jump;                  // where there is no route
    char message[2 * MESSAGE_SIZE]; // for its owner to show and clear
    int waited, plans;              // ticks, and routes
    errand planning;
    guide walking;
} escort;

// Says why if the words name no goal, and then has failed.
void escort_begin(escort *self, const scene *open, const char *words);

// It ends facing into the place. Where there is no route, it jumps there and says so.
void escort_begin_or_jump(escort *self, const destination *to);
// Sets the next tick's input, and returns true; or false if it has ended, or no tick may run before the plan is ready.
// Says why if there is no route.
bool escort_input(escort *self, const scene *open, tick_input *next);

static inline bool is_escorting(const escort *self)
{
    return self->stage >= ESCORT_LANDING && self->stage <= ESCORT_TURNING;
}

void escort_stop(escort *self);

#endif
