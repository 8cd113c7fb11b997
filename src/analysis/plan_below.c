// What a plan shows under its cut. An edge is drawn where, seen from above, the surface ends and a lower one begins.
// How far that drops tells furniture from a stair and from a void.
#include "model/topology.h"
#include "plan.h"
#include <stdio.h>

// In metres.
static const double ASIDE = 0.004;      // from an edge to the rays on either side of it
static const double LEAST_DROP = 0.035; // so that rugs and thresholds are not drawn
static const double LEAST_RISER = 0.09;
static const double HIGHEST_RISER = 0.27;
static const double SHORTEST_NOSING = 0.5;
static const double LONGEST_GOING = 0.62;
static const double VOID_DROP = 0.76;
static const double DEEPEST = 2.2;
static const double TICK_LENGTH = 0.12;

typedef struct {
    rw_vec3 ends[2];
    uint32_t above, below; // the next in its flight, or NONE
} nosing;

typedef struct {
    const rw_world *world;
    double cut, piece; // the second is the length of edge that one pair of rays stands for
    floor_plan *plan;
    loose_faces faces;
    LIST(nosing) nosings;
    bool has_memory;
} view_below;

static void keep_if_not_upright(void *context, uint32_t face, const rw_vec3 corners[3])
{
    (void)face;
    view_below *self = context;
    const rw_vec3 normal = area_normal(corners);
    if (normal.y * normal.y > 0.01 * v3_square(normal)) {
        self->has_memory = self->has_memory && list_add(&self->faces, loose_face_of(corners));
    }
}

static bool lie_to_both_sides(edge shared, rw_vec3 third, rw_vec3 other_third)
{
    const rw_vec3 along = v3_sub(shared.ends[1], shared.ends[0]);
    return v3_cross(along, v3_sub(third, shared.ends[0])).y * v3_cross(along, v3_sub(other_third, shared.ends[0])).y <
           0;
}

static double height_under(const view_below *self, rw_vec3 point)
{
    rw_hit hit = {0};
    rw_cast_ray(self->world, v3(point.x, self->cut, point.z), v3(0, -RW_MAX_COORDINATE, 0), &hit);
    return hit.blocked ? hit.contact.point.y : -HUGE_VAL;
}

// LAYER_COUNT where it is not drawn. Sets `outward` to the way in which it drops.
static plan_layer layer_at(const view_below *self, rw_vec3 point, rw_vec3 normal, rw_vec3 *outward)
{
    const double heights[2] = {height_under(self, v3_along(point, normal, ASIDE)),
                               height_under(self, v3_along(point, normal, -ASIDE))};
    const double drop = fabs(heights[0] - heights[1]);
    const double above_floor = point.y - self->plan->floor;
    *outward = v3_scale(normal, heights[0] < heights[1] ? 1 : -1);
    if (!(drop > LEAST_DROP) || fabs(greater(heights[0], heights[1]) - point.y) > LEAST_DROP) {
        return LAYER_COUNT;
    }
    if (within(drop, LEAST_RISER, HIGHEST_RISER)) {
        return LAYER_STAIRS;
    }
    if (above_floor < -HIGHEST_RISER) {
        return LAYER_COUNT;
    }
    if (fabs(above_floor) > LEAST_RISER || !within(drop, VOID_DROP, RW_MAX_COORDINATE)) {
        return LAYER_BELOW;
    }
    // A slab also ends at the outside of its walls, where nobody can fall.
    rw_hit wall = {0};
    rw_cast_ray(self->world, v3(point.x + 2 * ASIDE * outward->x, self->cut, point.z + 2 * ASIDE * outward->z),
                v3_scale(*outward, -TICK_LENGTH), &wall);
    return wall.blocked ? LAYER_COUNT : LAYER_VOIDS;
}

static bool add_stretch(view_below *self, plan_layer layer, rw_vec3 from, rw_vec3 to)
{
    const bool is_nosing = layer == LAYER_STAIRS && v3_distance(from, to) > SHORTEST_NOSING;
    if (layer == LAYER_COUNT || (layer == LAYER_STAIRS && !is_nosing && from.y < self->plan->floor)) {
        return true;
    }
    return plan_add_stroke(self->plan, layer == LAYER_STAIRS ? LAYER_BELOW : layer, from, to) &&
           (!is_nosing || list_add(&self->nosings, (nosing){{from, to}, NONE, NONE}));
}

static bool add_edge(view_below *self, edge line)
{
    const rw_vec3 along = v3_horizontal(v3_sub(line.ends[1], line.ends[0]));
    const rw_vec3 normal = v3_unit(v3_cross(along, IDENTITY.y));
    const int pieces = 1 + (int)(v3_length(along) / self->piece);
    plan_layer current = LAYER_COUNT;
    bool has_memory = true;
    for (int i = 0, first = 0; has_memory && i <= pieces; i++) {
        const rw_vec3 middle = v3_between(line.ends[0], line.ends[1], (i + 0.5) / pieces);
        rw_vec3 outward;
        const plan_layer layer =
            i < pieces && middle.y < self->cut ? layer_at(self, middle, normal, &outward) : LAYER_COUNT;
        if (layer != current) {
            has_memory = add_stretch(self, current, v3_between(line.ends[0], line.ends[1], (double)first / pieces),
                                     v3_between(line.ends[0], line.ends[1], (double)i / pieces));
            first = i;
            current = layer;
        }
        // A void is hatched along its edge.
        if (layer == LAYER_VOIDS) {
            has_memory &= plan_add_stroke(self->plan, layer, middle,
                                          v3_along(middle, v3_add(outward, v3_unit(along)), TICK_LENGTH));
        }
    }
    return has_memory;
}

static rw_vec3 middle_of(const nosing *step)
{
    return v3_between(step->ends[0], step->ends[1], 0.5);
}

static int lower_first(const void *left, const void *right)
{
    const rw_vec3 a = middle_of(left);
    const rw_vec3 b = middle_of(right);
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

static void link_nosings(nosing *steps, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const rw_vec3 own = middle_of(&steps[i]);
        const rw_vec3 along = v3_unit(v3_sub(steps[i].ends[1], steps[i].ends[0]));
        double nearest = LONGEST_GOING;
        for (uint32_t k = i + 1; k < count && middle_of(&steps[k]).y < own.y + HIGHEST_RISER; k++) {
            const rw_vec3 offset = v3_sub(middle_of(&steps[k]), own);
            const bool is_alike = fabs(v3_dot(along, v3_unit(v3_sub(steps[k].ends[1], steps[k].ends[0])))) > 0.7;
            if (offset.y > LEAST_RISER && is_alike && steps[k].below == NONE &&
                within(v3_length(v3_horizontal(offset)), LEAST_RISER, nearest)) {
                nearest = v3_length(v3_horizontal(offset));
                steps[i].above = k;
            }
        }
        if (steps[i].above != NONE) {
            steps[steps[i].above].below = i;
        }
    }
}

// A line along the flight, with its arrow at the end that is further from this floor.
static bool add_flight(const view_below *self, const nosing *lowest)
{
    const nosing *steps = self->nosings.at;
    const nosing *highest = lowest;
    bool has_memory = true;
    for (; has_memory && highest->above != NONE; highest = &steps[highest->above]) {
        has_memory = plan_add_stroke(self->plan, LAYER_STAIRS, middle_of(highest), middle_of(&steps[highest->above]));
    }
    const bool leads_up = middle_of(lowest).y + middle_of(highest).y > 2 * self->plan->floor;
    const rw_vec3 tip = middle_of(leads_up ? highest : lowest);
    const rw_vec3 back =
        v3_scale(v3_unit(v3_horizontal(v3_sub(middle_of(&steps[leads_up ? highest->below : lowest->above]), tip))),
                 2 * TICK_LENGTH);
    for (int side = -1; side <= 1; side += 2) {
        has_memory &= plan_add_stroke(self->plan, LAYER_STAIRS, tip,
                                      v3_along(v3_add(tip, back), v3_cross(back, IDENTITY.y), 0.5 * side));
    }
    plan_label label = {in_plan(v3_add(middle_of(leads_up ? lowest : highest), back)), HUGE_VAL, {""}};
    snprintf(label.lines[0], sizeof *label.lines, leads_up ? "up" : "down");
    return has_memory && list_add(&self->plan->labels, label);
}

static bool add_flights(view_below *self)
{
    enum { MOST_NOSINGS = 5000 };
    nosing *steps = self->nosings.at;
    const uint32_t count = (uint32_t)self->nosings.count;
    if (count < 3 || count > MOST_NOSINGS) {
        return true;
    }
    qsort(steps, count, sizeof *steps, lower_first);
    link_nosings(steps, count);
    bool has_memory = true;
    for (const nosing *step = steps; has_memory && step < steps + count; step++) {
        const bool has_three = step->above != NONE && steps[step->above].above != NONE;
        has_memory = step->below != NONE || !has_three || add_flight(self, step);
    }
    return has_memory;
}

bool plan_add_view_below(const plan_source *source, double cut, floor_plan *plan)
{
    static const double SHORTEST_PIECE = 0.12;
    static const double MOST_PIECES = 150000;
    view_below self = {.world = source->solid->world, .cut = cut, .plan = plan, .has_memory = true};
    const rw_box focus = source->focus;
    rw_world_visit(self.world,
                   (rw_box){{focus.min.x, plan->floor - DEEPEST, focus.min.z}, {focus.max.x, cut, focus.max.z}},
                   keep_if_not_upright, &self);
    edge_list edges = {0};
    bool has_memory = self.has_memory && find_creases(self.faces.at, self.faces.count, lie_to_both_sides, &edges);
    double length = 0;
    size_t kept = 0;
    for (const edge *line = edges.at; line < list_end(&edges); line++) {
        const rw_box near = box_grown(focus, ASIDE);
        if (box_holds(near, box_with(box_with(NO_BOX, line->ends[0]), line->ends[1]))) {
            length += v3_distance(line->ends[0], line->ends[1]);
            edges.at[kept++] = *line;
        }
    }
    self.piece = greater(SHORTEST_PIECE, length / MOST_PIECES);
    for (size_t i = 0; has_memory && i < kept; i++) {
        has_memory = add_edge(&self, edges.at[i]);
    }
    has_memory = has_memory && add_flights(&self);
    free(edges.at);
    free(self.faces.at);
    free(self.nosings.at);
    return has_memory;
}
