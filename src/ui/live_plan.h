// The floor plan as the user works with it: kept current in the background, zoomed, panned, paged and clicked.
#ifndef UI_LIVE_PLAN_H
#define UI_LIVE_PLAN_H

#include "plan_view.h"
#include "platform/task.h"
#include "sim/scene.h"

// Zeroed, it is empty, fitted to the window, and of the storey that the player is on.
typedef struct {
    drawn_plan shown;
    double zoom;    // in doublings
    rw_vec2 pan;    // in metres
    int storeys_up; // from the player's, or down if it is negative

    // The rest belongs to the cut that is under way, or was made last.
    task job;
    bool is_cut, is_cutting, has_next;
    plan_source source;
    rw_vec3 feet;
    bool has_common_extent;
    rectangle common_extent;
    drawn_plan next;
} live_plan;

// The number of the storey that it is to show.
size_t live_plan_level(const live_plan *plan, const scene *open);
// Starts a new cut if that is of another height, and waits up to `seconds` for one under way. True if the plan changed.
bool live_plan_update(live_plan *plan, const scene *open, double seconds);
// Waits for any cut, since that reads the world, which is about to change.
void live_plan_leave_world(live_plan *plan);
// The same, and has it cut again. It keeps its zoom and pan.
void live_plan_forget(live_plan *plan);
// Waits for any cut, and leaves the plan as if zeroed.
void live_plan_clear(live_plan *plan);

plan_window live_plan_window(const live_plan *plan, pixel_size size);
// Zooms, and brings the point that was under the pixel `from` to the pixel `to`.
void live_plan_move(live_plan *plan, pixel_size size, rw_vec2 from, rw_vec2 to, double doublings);

// Finds the eye for standing at a point of the plan, in the model's coordinates. Returns null, or why it cannot.
const char *live_plan_visit(const live_plan *plan, const player *self, rw_vec2 point, rw_vec3 *eye);

#endif
