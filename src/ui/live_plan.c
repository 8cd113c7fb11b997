#include "live_plan.h"
#include "analysis/floor.h"

// A change of height smaller than this is a rug, or the noise of a scan.
static const double SAME_FLOOR = 0.05;

static void cut(void *argument)
{
    live_plan *plan = argument;
    plan->has_next = plan_create(plan->world, plan->feet, plan->height, &plan->next);
}

bool live_plan_update(live_plan *plan, const player *self, double seconds)
{
    if (!plan->is_cutting) {
        const rw_vec3 feet = player_floor(self);
        // Standing in what looked like a pillar shows that it is a small room.
        const bool is_misread = v3_length(v3_sub(feet, plan->feet)) > SAME_FLOOR &&
                                rw_section_solid_at(plan->shown.walls, in_plan(feet)) != RW_NO_OUTLINE;
        if (plan->is_cut && fabs(feet.y - plan->feet.y) < SAME_FLOOR && !is_misread) {
            return false;
        }
        plan->world = self->start.world;
        plan->feet = feet;
        plan->height = standing_height(self->start.body);
        plan->is_cutting = true;
        task_start(&plan->job, cut, plan);
    }
    if (!task_wait(&plan->job, seconds)) {
        return false;
    }
    plan->is_cutting = false;
    plan->is_cut = true;
    if (plan->has_next) {
        plan_destroy(&plan->shown);
        plan->shown = plan->next;
    }
    return plan->has_next;
}

void live_plan_leave_world(live_plan *plan)
{
    task_finish(&plan->job);
}

void live_plan_clear(live_plan *plan)
{
    live_plan_leave_world(plan);
    if (plan->is_cutting) {
        plan_destroy(&plan->next);
    }
    plan_destroy(&plan->shown);
    *plan = (live_plan){0};
}

plan_window live_plan_window(const live_plan *plan, pixel_size size)
{
    plan_window window = plan_fitted(&plan->shown, size);
    window.centre = (rw_vec2){window.centre.x + plan->pan.x, window.centre.y + plan->pan.y};
    window.pixels_per_metre *= exp2(plan->zoom);
    return window;
}

void live_plan_move(live_plan *plan, pixel_size size, rw_vec2 from, rw_vec2 to, double doublings)
{
    const rw_vec2 before = plan_point_at(live_plan_window(plan, size), from);
    plan->zoom = clamped(plan->zoom + doublings, -3, 12);
    const rw_vec2 after = plan_point_at(live_plan_window(plan, size), to);
    plan->pan = (rw_vec2){plan->pan.x + before.x - after.x, plan->pan.y + before.y - after.y};
}

const char *live_plan_visit(const live_plan *plan, const player *self, rw_vec2 point, rw_vec3 *eye)
{
    const rw_world *world = self->start.world;
    const rw_settings person = body_settings(self->asked, RW_MODE_WALK);
    if (plan_probe_hits(&plan->shown, (plan_probe){{point, self->body.radius}, true})) {
        return "cannot go there: a wall or pillar is in the way";
    }
    rw_hit floor = {0};
    rw_cast_ray(world, v3(point.x, plan->shown.floor + person.step_height + SAME_FLOOR, point.y),
                v3(0, -person.height, 0), &floor);
    if (!floor.blocked) {
        return "cannot go there: that spot has no floor on this storey";
    }
    if (!stand_on(world, person, floor.contact, eye)) {
        return "cannot go there: the body does not fit";
    }
    *eye = v3_add(*eye, self->start.origin);
    return NULL;
}
