#include "survey.h"
#include "clearance.h"

#include <stdio.h>

const char *const FINDING_NAMES[FINDING_KINDS] = {"blocked", "no_turn", "drop", "leak", "trap"};

// The furthest of some places on the way there from which it can be seen.
static viewpoint view_of(const site *where, const rw_reach *reach, rw_vec3 at, rw_vec3 way)
{
    const rw_settings body = body_settings(where->body, RW_MODE_WALK);
    const rw_vec3 seen = v3_raised(at, body.height / 4);
    rw_vec3 eye = v3_raised(spot_feet(reach, nearest_spot(reach, at)), body.height - body.eye_depth);
    for (int back = 1; back <= 5; back++) {
        const uint32_t spot =
            rw_reach_nearest(reach, v3_along(at, way, -0.3 * back * body.height), 3 * body.radius, body.height / 2);
        const rw_vec3 feet = spot == RW_NO_SPOT ? at : spot_feet(reach, spot);
        const rw_vec3 there = v3_raised(feet, body.height - body.eye_depth);
        rw_hit hit = {0};
        bool fits = false;
        rw_cast_ray(site_world(where), there, v3_scale(v3_sub(seen, there), 0.8), &hit);
        rw_body_fits(site_world(where), (rw_capsule){feet, body.radius, body.height}, &fits);
        eye = spot != RW_NO_SPOT && fits && !hit.blocked ? there : eye;
    }
    const rw_vec3 look = v3_along(v3_sub(seen, eye), way, body.radius);
    return (viewpoint){eye, angle_of(look.x, -look.z) / RADIANS_PER_DEGREE,
                       greater(angle_of(look.y, v3_length(v3_horizontal(look))) / RADIANS_PER_DEGREE, -45)};
}

bool add_finding(survey *self, const rw_reach *reach, finding *added, rw_vec3 way)
{
    added->view = view_of(&self->of, reach, added->at, way);
    return list_add(&self->findings, *added);
}

typedef struct {
    uint32_t *rooms; // by spot: one that it is in, or NONE
    uint32_t number;
} room_marks;

static void mark_room(void *context, uint32_t spot, rw_vec3 feet)
{
    (void)feet;
    const room_marks *marks = context;
    marks->rooms[spot] = marks->number;
}

// A long way is measured only from a room along it, or the work would grow faster than the building.
static void measure_way(survey *self, const rw_reach *reach, const uint32_t *rooms, room_result *result)
{
    enum { LONG_WAY = 80 }; // spots
    const rw_spot *spots = rw_reach_map_of(reach).spots;
    const room_result *passed = NULL;
    for (uint32_t back = result->spot, count = 0; !passed && back != 0; back = spots[back].from, count++) {
        if (count > LONG_WAY && rooms[back] != NONE && self->rooms[rooms[back]].narrowest > 0) {
            passed = &self->rooms[rooms[back]];
        }
    }
    rw_route *route = NULL;
    if (rw_route_create(reach, spots[passed ? passed->spot : 0].feet, spots[result->spot].feet, 0.1, &route) == RW_OK) {
        result->narrowest = narrowest_width(&self->of, reach, route, passed ? passed->narrowest : AMPLE_WIDTH);
        rw_route_destroy(route);
    }
}

static int by_spot(const void *left, const void *right)
{
    return *(const uint64_t *)left > *(const uint64_t *)right ? 1 : -1;
}

static bool enter_rooms(survey *self, const rw_reach *reach)
{
    const places *named = self->of.named;
    room_marks marks = {list_of_none(rw_reach_map_of(reach).spot_count), 0};
    uint64_t *order = calloc(named->rooms.count + 1, sizeof *order);
    const bool has_memory = marks.rooms && order;
    for (; has_memory && marks.number < named->rooms.count; marks.number++) {
        const room *which = &named->rooms.at[marks.number];
        const uint32_t spot = spot_in_room(&self->of, reach, which);
        self->rooms[marks.number] = (room_result){.is_reached = spot != RW_NO_SPOT, .spot = spot, .cause = NONE};
        visit_room(&self->of, reach, which, mark_room, &marks);
        order[marks.number] = (uint64_t)spot << 32 | marks.number;
    }
    if (has_memory) {
        qsort(order, named->rooms.count, sizeof *order, by_spot);
    }
    for (size_t i = 0; has_memory && i < named->rooms.count && report_may_continue(self->of.out); i++) {
        room_result *result = &self->rooms[(uint32_t)order[i]];
        if (result->is_reached) {
            measure_way(self, reach, marks.rooms, result);
        }
    }
    free(marks.rooms);
    free(order);
    return has_memory;
}

static bool check_turning(survey *self, const rw_reach *reach, size_t number)
{
    const site *where = &self->of;
    const room *which = &where->named->rooms.at[number];
    room_result *result = &self->rooms[number];
    if (!result->is_reached || where->body.kind != BODY_WHEELCHAIR) {
        return true;
    }
    finding cramped = {FINDING_NO_TURN, .element = which->element, .measure = "circle", .needed = TURNING_CIRCLE};
    result->turning = cramped.measured = turning_circle(where, reach, which, TURNING_CIRCLE, &cramped.at);
    snprintf(cramped.text, sizeof cramped.text,
             "the widest clear circle in %.200s is %.2f m, and the wheelchair needs %g to turn",
             element_label(where->source, which->element), floor(cramped.measured * 100) / 100, TURNING_CIRCLE);
    const rw_vec3 way = v3_unit(v3_horizontal(v3_sub(cramped.at, self->start)));
    return result->turning >= TURNING_CIRCLE || add_finding(self, reach, &cramped, way);
}

static bool add_tiles(survey *self, const rw_reach *reach)
{
    const rw_reach_map map = rw_reach_map_of(reach);
    const rw_box bounds = box_grown(self->of.source->bounds, map.spacing);
    bool has_memory = true;
    for (const rw_spot *spot = map.spots; has_memory && spot < map.spots + map.spot_count; spot++) {
        const tile_kind kind = spot->returns || self->of.body.kind != BODY_PLAYER ? TILE_REACHED : TILE_TRAP;
        // The ground round a model is not part of it.
        const rw_vec3 below = {spot->feet.x, bounds.min.y, spot->feet.z};
        if (boxes_touch(bounds, (rw_box){below, below})) {
            self->area += spot->area;
            has_memory = list_add(&self->tiles, (tile){spot->feet, map.spacing, kind});
        }
    }
    return has_memory;
}

bool survey_create(const site *where, survey *made)
{
    *made = (survey){.of = *where, .rooms = calloc(where->named->rooms.count + 1, sizeof(room_result))};
    rw_reach *reach = made->rooms ? explore_site(where, HUGE_VAL) : NULL;
    bool is_made = reach != NULL;
    if (is_made) {

        made->start = spot_feet(reach, 0);
        is_made = enter_rooms(made, reach);
    }
    for (size_t i = 0; is_made && i < where->named->rooms.count; i++) {
        is_made = check_turning(made, reach, i) && report_may_continue(where->out);
    }
    is_made = is_made && add_tiles(made, reach) && find_blockages(made, reach) && find_hazards(made, reach);
    rw_reach_destroy(reach);
    return (is_made || fail_memory(where->out)) && !where->out->error[0];
}

void survey_free(survey *self)
{
    free(self->findings.at);
    free(self->tiles.at);
    free(self->rooms);
    *self = (survey){0};
}
