#include "site.h"

static bool tell_progress(void *context, double area)
{
    report *out = context;
    out->percent = (int)lesser(area, 1e9);
    return !out->is_cancelled;
}

static rw_reach *explore(const site *self, rw_reach_settings settings, rw_vec3 feet, bool needs_room)
{
    rw_reach *reach = NULL;
    // Ground goes on far beyond the model, and has nothing to find.
    const rw_box bounds = self->source->bounds;
    const rw_vec3 furthest = v3_max(v3_abs(v3_sub(bounds.min, feet)), v3_abs(v3_sub(bounds.max, feet)));
    settings.range = lesser(settings.range,
                            greater(v3_length(v3_horizontal(furthest)) + 2 * settings.body.height, self->least_range));
    settings.progress = tell_progress;
    settings.context = self->out;
    const rw_status status = rw_reach_create(site_world(self), settings, feet, &reach);
    if (status == RW_NO_ROOM && needs_room) {
        (void)fail(self->out, "the %s has nowhere to stand at the start; choose another --start",
                   BODY_NAMES[self->body.kind]);
    } else if (status == RW_TOO_LARGE) {
        (void)fail(self->out, "it has over %u places to stand, which is past the limit; --hide some of it",
                   RW_MAX_SPOTS);
    } else if (status != RW_OK && status != RW_NO_ROOM) {
        (void)fail(self->out, "%s", rw_status_text(status));
    }
    return reach;
}

rw_reach *explore_site(const site *self, double range)
{
    rw_reach_settings settings = reach_settings(self->body, self->speed);
    settings.range = range;
    return explore(self, settings, self->feet, true);
}

rw_settings helper_body(const site *self)
{
    const rw_settings own = body_settings(self->body, RW_MODE_WALK);
    rw_settings helper = rw_default_settings(RW_MODE_WALK);
    if (self->body.kind != BODY_WHEELCHAIR) {
        helper.radius = 0.7 * own.radius;
        helper.height = greater(own.height * (self->body.kind == BODY_PLAYER ? 0.4 : 0.75), 2 * helper.radius);
        helper.step_height = greater(1.6 * own.step_height, helper.step_height);
        helper.max_slope = lesser(own.max_slope + 5, 89);
    }
    helper.radius = greater(lesser(helper.radius, own.radius), 0.01);
    helper.height = greater(helper.height, 2 * helper.radius);
    helper.eye_depth = helper.height / 4;
    return helper;
}

rw_reach *explore_with_helper(const site *self, rw_vec3 feet, double range)
{
    rw_reach_settings settings = rw_default_reach_settings(helper_body(self));
    settings.range = range;
    return explore(self, settings, feet, false);
}

void visit_room(const site *self, const rw_reach *reach, const room *which, spot_visitor *visit, void *context)
{
    // A room's own floor may be the top of the slab or of the finish, or have a step in it.
    static const double FLOOR_RANGE = 0.7;
    static const double MOST_SQUARES = 3000;
    const rw_reach_map map = rw_reach_map_of(reach);
    const rw_vec3 low = v3(floor(which->bounds.min.x / map.spacing), 0, floor(which->bounds.min.z / map.spacing));
    const int columns = (int)lesser(which->bounds.max.x / map.spacing - low.x + 1, MOST_SQUARES);
    const int rows = (int)lesser(which->bounds.max.z / map.spacing - low.z + 1, MOST_SQUARES);
    for (int i = 0; i < columns * rows; i++) {
        const int row = i / columns;
        const rw_vec3 middle = v3_scale(v3_add(low, v3(i % columns + 0.5, 0, row + 0.5)), map.spacing);
        const uint32_t spot =
            rw_reach_nearest(reach, v3_raised(middle, which->bounds.min.y + 0.2), 0.71 * map.spacing, FLOOR_RANGE);
        if (spot != RW_NO_SPOT && room_covers(self->named, which, map.spots[spot].feet)) {
            visit(context, spot, map.spots[spot].feet);
        }
    }
}

typedef struct {
    rw_vec3 point;
    double distance;
    uint32_t spot;
} nearest;

static void keep_nearest(void *context, uint32_t spot, rw_vec3 feet)
{
    // A spot on a bed is not what is wanted, so height counts for more.
    nearest *best = context;
    const double distance = v3_distance(feet, best->point) + 4 * fabs(feet.y - best->point.y);
    if (distance < best->distance) {
        best->distance = distance;
        best->spot = spot;
    }
}

uint32_t spot_in_room(const site *self, const rw_reach *reach, const room *which)
{
    nearest best = {room_middle(which), HUGE_VAL, RW_NO_SPOT};
    visit_room(self, reach, which, keep_nearest, &best);
    return best.spot;
}

uint32_t nearest_spot(const rw_reach *reach, rw_vec3 point)
{
    const rw_reach_map map = rw_reach_map_of(reach);
    nearest best = {point, HUGE_VAL, 0};
    for (uint32_t i = 0; i < map.spot_count; i++) {
        keep_nearest(&best, i, map.spots[i].feet);
    }
    return best.spot;
}
