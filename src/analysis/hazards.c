// Drops, leaks and traps: what the body can get into that it should not.
#include "clusters.h"
#include "survey.h"

#include <stdio.h>

static uint32_t floor_element(const site *where, rw_vec3 feet)
{
    const double radius = body_settings(where->body, RW_MODE_WALK).radius;
    rw_hit floor = {0};
    rw_sweep_sphere(site_world(where), v3_raised(feet, 1.5 * radius), 0.99 * radius, v3(0, -2 * radius, 0), &floor);
    return floor.blocked ? collider_element(&where->colliders[COLLIDER_BLOCKING], floor.contact) : NONE;
}

static void name_floor(const site *where, uint32_t element_number, char name[256])
{
    snprintf(name, 256, element_number == NONE ? "the floor" : "\"%.200s\"",
             element_number == NONE ? "" : element_label(where->source, element_number));
}

static bool add_edge(survey *self, const rw_reach *reach, const cluster_points *points, size_t first)
{
    const rw_brink *brinks = rw_reach_map_of(reach).brinks;
    const rw_brink *middle = &brinks[cluster_middle(points, first)->number];
    finding edge = {FINDING_LEAK, middle->feet, .element = floor_element(&self->of, middle->feet)};
    char name[256];
    name_floor(&self->of, edge.element, name);
    if (self->of.body.kind == BODY_PLAYER) {
        snprintf(edge.text, sizeof edge.text, "the player can fall out of the model from %s", name);
    } else if (middle->fall == HUGE_VAL) {
        edge.kind = FINDING_DROP;
        snprintf(edge.text, sizeof edge.text, "%s has an unguarded edge, and the model has nothing below it", name);
    } else {
        edge = (finding){FINDING_DROP,
                         edge.at,
                         .element = edge.element,
                         .measure = "fall",
                         .measured = middle->fall,
                         .needed = UNGUARDED_DROP};
        snprintf(edge.text, sizeof edge.text, "%s has an unguarded edge, with %.2f m to fall", name, middle->fall);
    }
    return add_finding(self, reach, &edge, middle->outward);
}

static bool find_edges(survey *self, const rw_reach *reach, cluster_points *points)
{
    const rw_reach_map map = rw_reach_map_of(reach);
    const bool is_player = self->of.body.kind == BODY_PLAYER;
    const double height = standing_height(self->of.body);
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < map.brink_count; i++) {
        if (is_player ? map.brinks[i].fall == HUGE_VAL : map.brinks[i].fall > UNGUARDED_DROP) {
            has_memory = list_add(points, (cluster_point){map.brinks[i].feet, i, 0});
        }
    }
    cluster(points, is_player ? 1.5 * height : height, is_player ? 1.5 * height : 0.7 * height);
    for (size_t first = 0; has_memory && first < points->count; first = cluster_end(points, first)) {
        has_memory = add_edge(self, reach, points, first);
    }
    return has_memory;
}

static bool find_traps(survey *self, const rw_reach *reach, cluster_points *points)
{
    const rw_reach_map map = rw_reach_map_of(reach);
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < map.spot_count; i++) {
        has_memory = map.spots[i].returns || list_add(points, (cluster_point){map.spots[i].feet, i, 0});
    }
    cluster(points, 4 * map.spacing, standing_height(self->of.body));
    for (size_t first = 0; has_memory && first < points->count; first = cluster_end(points, first)) {
        double area = 0;
        for (size_t i = first, end = cluster_end(points, first); i < end; i++) {
            area += map.spots[points->at[i].number].area;
        }
        // A small one is shown by its middle, and a large one by the way in.
        const rw_spot *entry = &map.spots[points->at[first].number];
        const rw_vec3 at = area < 10 ? cluster_middle(points, first)->at : entry->feet;
        finding trap = {FINDING_TRAP, at, .element = floor_element(&self->of, at)};
        char name[256];
        name_floor(&self->of, trap.element, name);
        snprintf(trap.text, sizeof trap.text, "the player can get onto %.1f m2 of %s, and not back", area, name);
        has_memory = add_finding(self, reach, &trap, v3_unit(v3_horizontal(v3_sub(at, map.spots[entry->from].feet))));
    }
    return has_memory;
}

bool find_hazards(survey *self, const rw_reach *reach)
{
    cluster_points points = {0};
    bool has_memory = find_edges(self, reach, &points);
    points.count = 0;
    has_memory = has_memory && (self->of.body.kind != BODY_PLAYER || find_traps(self, reach, &points));
    free(points.at);
    return has_memory;
}
