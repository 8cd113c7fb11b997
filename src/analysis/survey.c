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
    return (viewpoint){eye, atan2(look.x, -look.z) / RADIANS_PER_DEGREE,
                       greater(atan2(look.y, v3_length(v3_horizontal(look))) / RADIANS_PER_DEGREE, -45)};
}

bool add_finding(survey *self, const rw_reach *reach, finding *added, rw_vec3 way)
{
    added->view = view_of(&self->of, reach, added->at, way);
    return list_add(&self->findings, *added);
}

static bool check_room(survey *self, const rw_reach *reach, size_t number)
{
    const site *where = &self->of;
    const room *which = &where->named->rooms.at[number];
    room_result *result = &self->rooms[number];
    const uint32_t spot = spot_in_room(where, reach, which);
    *result = (room_result){.is_reached = spot != RW_NO_SPOT, .cause = NONE};
    rw_route *route = NULL;
    if (result->is_reached && rw_route_create(reach, self->start, spot_feet(reach, spot), 0.1, &route) == RW_OK) {
        result->narrowest = narrowest_width(where, reach, route, AMPLE_WIDTH);
        rw_route_destroy(route);
    }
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
    bool has_memory = true;
    for (const rw_spot *spot = map.spots; has_memory && spot < map.spots + map.spot_count; spot++) {
        const tile_kind kind = spot->returns || self->of.body.kind != BODY_PLAYER ? TILE_REACHED : TILE_TRAP;
        has_memory = list_add(&self->tiles, (tile){spot->feet, map.spacing, kind});
    }
    return has_memory;
}

bool survey_create(const site *where, survey *made)
{
    *made = (survey){.of = *where, .rooms = calloc(where->named->rooms.count + 1, sizeof(room_result))};
    rw_reach *reach = made->rooms ? explore_site(where, HUGE_VAL) : NULL;
    bool is_made = reach != NULL;
    if (is_made) {
        made->area = rw_reach_map_of(reach).area;
        made->start = spot_feet(reach, 0);
    }
    for (size_t i = 0; is_made && i < where->named->rooms.count; i++) {
        is_made = check_room(made, reach, i) && report_may_continue(where->out);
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
