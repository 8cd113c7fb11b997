#include "plan.h"

static rectangle extent_of(const rw_world *world, const floor_plan *plan, rw_vec2 walker)
{
    rectangle extent = {walker, walker};
    for (size_t i = 0; i < plan->walls.count; i++) {
        for (size_t point = 0; point < plan->walls.outlines[i].shape.count; point++) {
            extent = rectangle_with(extent, outline_point(&plan->walls.outlines[i], point));
        }
    }
    const rw_box bounds = rw_world_bounds(world);
    return plan->walls.count > 0 ? extent
                                 : rectangle_with(rectangle_with(extent, in_plan(bounds.min)), in_plan(bounds.max));
}

bool plan_create(const rw_world *world, rw_vec3 feet, double height, floor_plan *plan)
{
    // For a person that is 1.2 m, where architects cut: through windows and over tables.
    const double cut = height * 2 / 3;
    *plan = (floor_plan){.floor = feet.y};
    bool made = rw_section_create(world, v3_raised(feet, cut), &plan->walls) == RW_OK;
    for (int i = 0; made && i < LOW_CUTS; i++) {
        made = rw_section_create(world, v3_raised(feet, cut * (i + 0.8) / (LOW_CUTS + 1)), &plan->low[i]) == RW_OK;
    }
    plan->extent = extent_of(world, plan, in_plan(feet));
    if (!made) {
        plan_destroy(plan);
    }
    return made;
}

void plan_destroy(floor_plan *plan)
{
    rw_section_destroy(&plan->walls);
    for (int i = 0; i < LOW_CUTS; i++) {
        rw_section_destroy(&plan->low[i]);
    }
}
