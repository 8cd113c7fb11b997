// The floor plan as the user works with it: kept current in the background, zoomed, panned and clicked.
#ifndef UI_LIVE_PLAN_H
#define UI_LIVE_PLAN_H

#include "plan_view.h"
#include "platform/task.h"
#include "sim/player.h"

// Zeroed, it is empty and fitted to the window.
typedef struct {
    floor_plan shown;
    bool is_cut;
    double zoom; // in doublings
    rw_vec2 pan; // in metres

    task job;
    bool is_cutting, has_next;
    const rw_world *world;
    rw_vec3 feet;
    double height;
    floor_plan next;
} live_plan;

// Starts a new cut if the player is at another height, and waits up to `seconds` for one under way.
// True if the plan changed.
bool live_plan_update(live_plan *plan, const player *self, double seconds);

// Waits for any cut, since that reads the world, which is about to change.
void live_plan_leave_world(live_plan *plan);

// Waits for any cut, and leaves the plan as if zeroed.
void live_plan_clear(live_plan *plan);

plan_window live_plan_window(const live_plan *plan, pixel_size size);

// Zooms, and brings the point that was under the pixel `from` to the pixel `to`.
void live_plan_move(live_plan *plan, pixel_size size, rw_vec2 from, rw_vec2 to, double doublings);

// Finds the eye for standing at a point of the plan, in the model's coordinates. Returns null, or why it cannot.
const char *live_plan_visit(const live_plan *plan, const player *self, rw_vec2 point, rw_vec3 *eye);

#endif
