#include "live_plan.h"
#include "analysis/floor.h"

// A change of height smaller than this is a rug, or the noise of a scan.
static const double SAME_FLOOR = 0.05;

static void drawn_plan_free(drawn_plan *plan)
{
    plan_destroy(&plan->lines);
    free(plan->fills.at);
    free(plan->bounds);
    *plan = (drawn_plan){0};
}

static void cut(void *argument)
{
    live_plan *plan = argument;
    if (!plan->has_common_extent) {
        plan->common_extent = plan_common_extent(&plan->source);
        plan->has_common_extent = true;
    }
    drawn_plan *next = &plan->next;
    plan->has_next = plan_create(&plan->source, plan->feet, &next->lines) && fill_walls(&next->lines, &next->fills) &&
                     plan_bound_outlines(next);
    next->extent = plan->common_extent.min.x < HUGE_VAL ? plan->common_extent : next->lines.extent;
}

size_t live_plan_level(const live_plan *plan, const scene *open)
{
    const level_list *levels = &open->named.levels;
    return (size_t)clamped((double)level_at(levels, player_floor(&open->visitor).y) + plan->storeys_up, 0,
                           (double)levels->count - 1);
}

bool live_plan_update(live_plan *plan, const scene *open, double seconds)
{
    if (!plan->is_cutting) {
        rw_vec3 feet = player_floor(&open->visitor);
        // Standing in what looked like a pillar shows that it is a small room.
        const bool is_misread = plan->storeys_up == 0 && v3_distance(feet, plan->feet) > SAME_FLOOR &&
                                rw_section_solid_at(plan->shown.lines.walls, in_plan(feet)) != RW_NO_OUTLINE;
        if (plan->storeys_up != 0) {
            // From outside, as the player's place may be within a wall there.
            feet = v3(open->focus.min.x - 1, open->named.levels.at[live_plan_level(plan, open)].height,
                      open->focus.min.z - 1);
        }
        // Where cutting holds the picture up, it is not done on each stair.
        const bool can_wait = !TASKS_RUN_ASIDE && !player_is_still(&open->visitor) &&
                              fabs(feet.y - open->named.levels.at[live_plan_level(plan, open)].height) > SAME_FLOOR;
        if (plan->is_cut && (can_wait || (fabs(feet.y - plan->feet.y) < SAME_FLOOR && !is_misread))) {
            return false;
        }
        plan->source = scene_plan_source(open);
        plan->feet = feet;
        plan->is_cutting = plan->is_cut = true;
        task_start(&plan->job, cut, plan);
    }
    if (!task_wait(&plan->job, seconds)) {
        return false;
    }
    plan->is_cutting = false;
    if (plan->has_next) {
        drawn_plan_free(&plan->shown);
        plan->shown = plan->next;
        plan->next = (drawn_plan){0};
    }
    drawn_plan_free(&plan->next);
    return plan->has_next;
}

void live_plan_leave_world(live_plan *plan)
{
    task_finish(&plan->job);
}

void live_plan_forget(live_plan *plan)
{
    live_plan_leave_world(plan);
    drawn_plan_free(&plan->next);
    plan->is_cut = plan->is_cutting = plan->has_common_extent = false;
}

void live_plan_clear(live_plan *plan)
{
    live_plan_forget(plan);
    drawn_plan_free(&plan->shown);
    *plan = (live_plan){0};
}

plan_window live_plan_window(const live_plan *plan, pixel_size size)
{
    plan_window window = plan_fitted(plan->shown.extent, size);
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
    if (plan_probe_hits(&plan->shown.lines, (plan_probe){{point, self->body.radius}, true})) {
        return "cannot go there: a wall or pillar is in the way";
    }
    rw_hit floor = {0};
    rw_cast_ray(world, v3(point.x, plan->shown.lines.floor + person.step_height + SAME_FLOOR, point.y),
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
