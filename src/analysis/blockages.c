// Floor that is meant for walking, and what keeps the body from it. That is floor which the helper reaches and on which
// the body could stand; and any named room.
#include "clusters.h"
#include "survey.h"

#include <stdio.h>

// Square metres for the helper's centre, which are about one of floor. What is reached only by a high step or a steep
// slope must be larger than a bed or a table top.
static const double LEAST_AREA = 0.5;
static const double LEAST_RAISED_AREA = 15;
static const double FURNITURE_HEIGHT = 0.25;

static const char *const MEASURES[] = {[STOP_WIDTH] = "width",
                                       [STOP_HEIGHT] = "height",
                                       [STOP_STEP] = "step",
                                       [STOP_SLOPE] = "slope",
                                       [STOP_DROP] = "step"};

typedef struct {
    survey *made;
    const rw_reach *reach, *helper;
    uint32_t *regions; // by the helper's spot: the finding for it, or NONE
} search;

// Returns its number, or that of an earlier one with the same cause; NONE when out of memory.
static uint32_t add_blockage(const search *self, const obstacle *cause)
{
    survey *made = self->made;
    for (uint32_t i = 0; i < made->findings.count; i++) {
        const finding *old = &made->findings.at[i];
        if (old->kind == FINDING_BLOCKED && old->element == cause->element && v3_distance(old->at, cause->at) < 1) {
            return i;
        }
    }
    const bool has_measure = cause->kind != STOP_WALL && cause->measured < HUGE_VAL;
    finding added = {FINDING_BLOCKED,
                     cause->at,
                     .element = cause->element,
                     .measure = has_measure ? MEASURES[cause->kind] : NULL,
                     .measured = cause->measured,
                     .needed = cause->needed};
    describe_obstacle(&made->of, cause, added.text, sizeof added.text);
    return add_finding(made, self->reach, &added, cause->way) ? (uint32_t)made->findings.count - 1 : NONE;
}

// On level floor, with all of its footprint clear and borne.
static bool could_stand(const site *where, rw_vec3 feet)
{
    const rw_settings body = body_settings(where->body, RW_MODE_WALK);
    bool fits = false;
    rw_body_fits(site_world(where), (rw_capsule){feet, body.radius, body.height}, &fits);
    for (int side = 0; fits && side < 4; side++) {
        const rw_vec3 rim = v3_along(feet, heading_of(90 * side), 0.9 * body.radius);
        rw_hit floor = {0};
        rw_cast_ray(site_world(where), v3_raised(rim, body.radius), v3(0, -2 * body.radius, 0), &floor);
        fits = floor.blocked && fabs(floor.contact.point.y - feet.y) < body.radius / 8;
    }
    return fits;
}

static bool judge_region(const search *self, const cluster_points *points, size_t first)
{
    const site *where = &self->made->of;
    const rw_reach_map map = rw_reach_map_of(self->helper);
    const size_t end = cluster_end(points, first);
    uint32_t standing = RW_NO_SPOT;
    double area = 0;
    double level_area = 0;
    for (size_t i = first; i < end; i++) {
        const rw_spot *spot = &map.spots[points->at[i].number];
        const bool has_room = level_area < LEAST_RAISED_AREA && could_stand(where, spot->feet);
        area += spot->area;
        level_area += has_room ? spot->area : 0;
        standing = has_room && standing == RW_NO_SPOT ? points->at[i].number : standing;
    }
    if (area < LEAST_AREA || standing == RW_NO_SPOT ||
        rw_reach_find(self->reach, map.spots[standing].feet, 0.1) != RW_NO_SPOT) {
        return true;
    }
    const obstacle cause = obstacle_on_way(where, self->reach, self->helper, standing);
    const bool is_raised =
        fabs(map.spots[standing].feet.y - cause.at.y) > FURNITURE_HEIGHT ||
        (where->body.kind != BODY_WHEELCHAIR && cause.kind != STOP_WIDTH && cause.kind != STOP_HEIGHT);
    if (is_raised && level_area < LEAST_RAISED_AREA) {
        return true;
    }
    const uint32_t number = add_blockage(self, &cause);
    bool has_memory = number != NONE;
    for (size_t i = first; has_memory && i < end; i++) {
        const rw_spot *spot = &map.spots[points->at[i].number];
        self->regions[points->at[i].number] = number;
        has_memory = spot->area == 0 || list_add(&self->made->tiles, (tile){spot->feet, map.spacing, TILE_CUT_OFF});
    }
    return has_memory;
}

static bool judge_regions(const search *self)
{
    const site *where = &self->made->of;
    const rw_reach_map map = rw_reach_map_of(self->helper);
    cluster_points points = {0};
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < map.spot_count; i++) {
        has_memory = is_covered(where, self->reach, map.spots[i].feet) ||
                     list_add(&points, (cluster_point){map.spots[i].feet, i, 0});
    }
    cluster(&points, 1.45 * map.spacing, helper_body(where).step_height + map.spacing);
    for (size_t first = 0; has_memory && first < points.count; first = cluster_end(&points, first)) {
        has_memory = judge_region(self, &points, first);
    }
    free(points.at);
    return has_memory;
}

// A room that not even the helper reaches. All those that it could walk to from there have the same cause.
static bool judge_far_room(const search *self, size_t number)
{
    enum { TRIES = 25 };
    survey *made = self->made;
    const site *where = &made->of;
    const room *which = &where->named->rooms.at[number];
    const rw_vec3 size = v3_sub(which->bounds.max, which->bounds.min);
    rw_reach *beyond = NULL;
    for (int i = 0; !beyond && i < TRIES; i++) {
        const int row = i / 5;
        const rw_vec3 feet = v3_add(which->bounds.min, v3(size.x * (i % 5 + 0.5) / 5, 0.3, size.z * (row + 0.5) / 5));
        rw_hit floor = {0};
        rw_cast_ray(site_world(where), feet, v3(0, -0.6, 0), &floor);
        const rw_vec3 standing = v3_raised(floor.contact.point, RW_CONTACT_GAP);
        if (floor.blocked && room_covers(where->named, which, feet) && could_stand(where, standing)) {
            beyond = explore_with_helper(where, standing, HUGE_VAL);
        }
    }
    if (!beyond) {
        return true; // a shaft or a void, where nobody could stand anyway
    }
    const rw_vec3 near = spot_feet(self->reach, nearest_spot(self->reach, room_middle(which)));
    const rw_vec3 far = spot_feet(beyond, nearest_spot(beyond, near));
    obstacle cause = obstacle_towards(where, spot_feet(self->reach, nearest_spot(self->reach, far)), far);
    const bool is_other_floor = fabs(far.y - near.y) > standing_height(where->body);
    if (is_other_floor) {
        cause = (obstacle){STOP_WALL, far, cause.way, which->element, NONE, 0, 0};
    }
    const uint32_t found = add_blockage(self, &cause);
    if (found != NONE && is_other_floor) {
        snprintf(made->findings.at[found].text, MESSAGE_SIZE, "there is no way to that floor");
    }
    for (size_t i = number; i < where->named->rooms.count; i++) {
        room_result *result = &made->rooms[i];
        if (!result->is_reached && result->cause == NONE &&
            (i == number || spot_in_room(where, beyond, &where->named->rooms.at[i]) != RW_NO_SPOT)) {
            result->cause = found;
        }
    }
    rw_reach_destroy(beyond);
    return found != NONE;
}

static bool judge_rooms(const search *self)
{
    const site *where = &self->made->of;
    room_result *results = self->made->rooms;
    bool has_memory = true;
    for (size_t i = 0; self->helper && has_memory && i < where->named->rooms.count; i++) {
        const uint32_t spot =
            results[i].is_reached ? RW_NO_SPOT : spot_in_room(where, self->helper, &where->named->rooms.at[i]);
        results[i].cause = spot == RW_NO_SPOT ? NONE : self->regions[spot];
        if (spot != RW_NO_SPOT && results[i].cause == NONE) {
            const obstacle cause = obstacle_on_way(where, self->reach, self->helper, spot);
            results[i].cause = add_blockage(self, &cause);
            has_memory = results[i].cause != NONE;
        }
    }
    for (size_t i = 0; has_memory && i < where->named->rooms.count; i++) {
        has_memory = results[i].is_reached || results[i].cause != NONE || judge_far_room(self, i);
    }
    return has_memory;
}

// Puts what a finding keeps the body from in front of its cause.
static void say_what_is_cut_off(const search *self, uint32_t number)
{
    const survey *made = self->made;
    finding *which = &made->findings.at[number];
    size_t rooms = 0;
    const char *first = "";
    for (size_t i = made->of.named->rooms.count; i-- > 0;) {
        if (made->rooms[i].cause == number) {
            rooms++;
            first = element_label(made->of.source, made->of.named->rooms.at[i].element);
        }
    }
    char cause[MESSAGE_SIZE];
    memcpy(cause, which->text, sizeof cause);
    double area = 0;
    for (size_t i = 0; rooms == 0 && i < rw_reach_map_of(self->helper).spot_count; i++) {
        area += self->regions[i] == number ? rw_reach_map_of(self->helper).spots[i].area : 0;
    }
    if (rooms == 0) {
        snprintf(which->text, sizeof which->text, "no route to %.0f m2 of floor: %.700s", greater(area, 1), cause);
    } else if (rooms == 1) {
        snprintf(which->text, sizeof which->text, "no route to %.200s: %.700s", first, cause);
    } else {
        snprintf(which->text, sizeof which->text, "no route to %.200s and %zu more room%s: %.700s", first, rooms - 1,
                 rooms > 2 ? "s" : "", cause);
    }
}

bool find_blockages(survey *self, const rw_reach *reach)
{
    const size_t first = self->findings.count;
    rw_reach *helper = explore_with_helper(&self->of, self->of.feet, HUGE_VAL);
    const search job = {self, reach, helper, list_of_none(helper ? rw_reach_map_of(helper).spot_count : 1)};
    const bool has_memory = job.regions && (!helper || judge_regions(&job)) && judge_rooms(&job);
    for (size_t i = first; has_memory && i < self->findings.count; i++) {
        say_what_is_cut_off(&job, (uint32_t)i);
    }
    free(job.regions);
    rw_reach_destroy(helper);
    return has_memory;
}
