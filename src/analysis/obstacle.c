#include "obstacle.h"
#include "base/viewpoint.h"

#include <stdio.h>

enum { MAX_HITS = 32, POINTS_BEYOND = 10, SIDES = 8 };
// How far behind a face its top or underside is felt for, in metres.
static const double BEHIND = 0.02;

static rw_hit cast(const site *self, rw_vec3 origin, rw_vec3 move)
{
    rw_hit hit = {0};
    rw_cast_ray(site_world(self), origin, move, &hit);
    return hit;
}

static uint32_t element_of(const site *self, rw_contact contact)
{
    return collider_element(&self->colliders[COLLIDER_BLOCKING], contact);
}

// With the gap that the body keeps, and up to the next 5 mm.
static double room_for(double size)
{
    return ceil((size + 2 * RW_CONTACT_GAP) * 200 - 1e-9) / 200;
}

static double degrees_of(rw_vec3 normal)
{
    return angle_of_cosine(lesser(fabs(normal.y), 1)) / RADIANS_PER_DEGREE;
}

static bool measure_gap(const site *self, rw_capsule body, const rw_contact sides[2], obstacle *found)
{
    const rw_vec3 apart = v3_horizontal(v3_sub(sides[0].point, sides[1].point));
    const rw_vec3 middle = v3_between(sides[0].point, sides[1].point, 0.5);
    const rw_vec3 normal = v3_unit(v3(apart.z, 0, -apart.x));
    const rw_vec3 through = v3_scale(normal, v3_dot(normal, found->way) < 0 ? -1 : 1);
    const double low = lesser(sides[0].point.y, sides[1].point.y) - RW_CONTACT_GAP;
    // In a corner, or against one wide thing, there is nothing to go through.
    if (v3_length(apart) < body.radius || fabs(sides[0].normal.y) + fabs(sides[1].normal.y) > 0.5 ||
        v3_dot(sides[0].normal, apart) >= 0 || v3_dot(sides[1].normal, apart) <= 0 ||
        cast(self, v3_along(v3(middle.x, low, middle.z), through, -BEHIND), v3_scale(through, body.radius)).blocked) {
        return false;
    }
    *found = (obstacle){STOP_WIDTH,
                        v3(middle.x, found->at.y, middle.z),
                        through,
                        element_of(self, sides[0]),
                        element_of(self, sides[1]),
                        v3_length(apart),
                        room_for(2 * body.radius)};
    const collider *doors = &self->colliders[COLLIDER_PASSABLE];
    rw_hit door = {0};
    rw_cast_ray(doors->world, v3_along(v3_raised(found->at, body.height / 2), through, -body.radius),
                v3_scale(through, 3 * body.radius), &door);
    if (door.blocked) {
        found->element = collider_element(doors, door.contact);
        found->other_element = NONE;
    }
    return true;
}

static void measure_face(const site *self, rw_capsule body, rw_contact face, obstacle *found)
{
    const rw_settings limits = body_settings(self->body, RW_MODE_WALK);
    const double floor = found->at.y;
    const rw_vec3 behind = v3_along(face.point, v3_unit(v3_horizontal(face.normal)), -BEHIND);
    const rw_vec3 low = v3(behind.x, floor + lesser(limits.step_height, body.radius) + BEHIND, behind.z);
    const rw_vec3 inside = v3(body.feet.x, low.y, body.feet.z);
    const rw_hit underside = cast(self, low, v3(0, body.height, 0));
    const rw_hit top = cast(self, v3(low.x, floor + limits.height, low.z), v3(0, -limits.height - BEHIND, 0));
    *found =
        (obstacle){STOP_WALL, v3(face.point.x, floor, face.point.z), found->way, element_of(self, face), NONE, 0, 0};
    const bool is_open_below =
        face.point.y > low.y && !cast(self, inside, v3_sub(low, inside)).blocked && underside.blocked;
    const double headroom = lesser(is_open_below ? underside.contact.point.y : HUGE_VAL, face.point.y) - floor;
    if ((is_open_below || face.normal.y < -0.05) && headroom > body.height / 2) {
        found->kind = STOP_HEIGHT;
        found->measured = headroom;
        found->needed = room_for(body.height);
    } else if (top.blocked && degrees_of(top.contact.normal) > limits.max_slope &&
               (v3_dot(top.contact.normal, face.normal) > 0.999 || top.contact.point.y - floor < body.radius / 4)) {
        found->kind = STOP_SLOPE;
        found->measured = degrees_of(top.contact.normal);
        found->needed = limits.max_slope;
    } else if (top.blocked && top.contact.point.y - floor > limits.step_height) {
        found->kind = STOP_STEP;
        found->measured = top.contact.point.y - floor;
        const double jump = limits.jump_speed * limits.jump_speed / (2 * limits.gravity);
        found->needed = greater(limits.step_height, self->body.kind == BODY_PLAYER ? round(jump * 100) / 100 : 0);
    }
}

// A step that is low enough stops a body that has no room to stand on it.
static void measure_over_step(const site *self, rw_capsule body, rw_contact face, obstacle *found)
{
    const rw_vec3 over = v3_raised(face.point, body.radius + body.height / 3);
    rw_hit above = {0};
    rw_sweep_sphere(site_world(self), over, 0.9 * body.radius, v3(0, body.height, 0), &above);
    const double headroom = above.contact.point.y - face.point.y;
    if (above.blocked && !above.started_inside && headroom < room_for(body.height)) {
        *found = (obstacle){STOP_HEIGHT, face.point, found->way,           element_of(self, above.contact),
                            NONE,        headroom,   room_for(body.height)};
    }
}

static void measure_drop(const site *self, rw_state state, obstacle *found)
{
    const rw_settings limits = body_settings(self->body, RW_MODE_WALK);
    const rw_vec3 beyond = v3_along(v3_raised(state.body.feet, limits.radius), found->way, limits.radius / 3);
    const rw_hit below = cast(self, beyond, v3(0, -RW_MAX_COORDINATE, 0));
    const bool is_slope = below.blocked && degrees_of(below.contact.normal) > limits.max_slope &&
                          found->at.y - below.contact.point.y < limits.radius;
    found->kind = is_slope ? STOP_SLOPE : STOP_DROP;
    found->element = element_of(self, is_slope ? below.contact : state.ground);
    found->at.y = state.ground.point.y;
    found->measured = below.blocked ? found->at.y - below.contact.point.y : HUGE_VAL;
    found->needed = is_slope ? limits.max_slope : limits.step_height;
    if (is_slope) {
        found->measured = degrees_of(below.contact.normal);
    }
}

static obstacle measure(const site *self, const rw_walker *walker, rw_vec3 way)
{
    const rw_state state = rw_walker_state(walker);
    obstacle found = {STOP_WALL, v3_raised(state.body.feet, -RW_CONTACT_GAP), way, NONE, NONE, 0, 0};
    rw_contact hits[MAX_HITS];
    size_t count = 0;
    for (size_t i = 0, all = rw_walker_hits(walker, hits, MAX_HITS); i < all; i++) {
        if (v3_dot(hits[i].normal, state.ground.normal) < 1 - 1e-6) {
            hits[count++] = hits[i];
        }
    }
    size_t worst = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            if (measure_gap(self, state.body, (rw_contact[]){hits[i], hits[k]}, &found)) {
                return found;
            }
        }
        // The head stops a body on a stair, whatever its feet are against.
        const bool is_overhead = hits[i].normal.y < -0.05 && v3_dot(hits[i].normal, way) < 0;
        if (is_overhead ||
            (hits[worst].normal.y >= -0.05 && v3_dot(hits[i].normal, way) < v3_dot(hits[worst].normal, way))) {
            worst = i;
        }
    }
    if (count > 0 && v3_dot(hits[worst].normal, way) < 0) {
        measure_face(self, state.body, hits[worst], &found);
        if (found.kind == STOP_WALL &&
            hits[worst].point.y < found.at.y + body_settings(self->body, RW_MODE_WALK).step_height) {
            measure_over_step(self, state.body, hits[worst], &found);
        }
    } else if (state.grounded) {
        measure_drop(self, state, &found);
    }
    return found;
}

// False if it gets there. It is kept from falling.
static bool drive(const site *self, rw_walker *walker, rw_vec3 aim, obstacle *found)
{
    enum { MAX_TICKS = 4000 };
    unsigned char saved[RW_MAX_SNAPSHOT];
    rw_vec3 way = {0, 0, 0};
    for (int tick = 0; tick < MAX_TICKS; tick++) {
        const rw_state before = rw_walker_state(walker);
        const rw_vec3 left = v3_horizontal(v3_sub(aim, before.body.feet));
        if (v3_length(left) < 2 * TICK) {
            return false;
        }
        way = v3_unit(left);
        const size_t size = rw_walker_save(walker, saved);
        rw_walker_step(walker, (rw_intent){v3_scale(way, 2), false}, TICK);
        const rw_state after = rw_walker_state(walker);
        if (!after.grounded && before.grounded) {
            rw_walker_restore(walker, saved, size);
        }
        if (before.grounded && (!after.grounded || v3_length(after.velocity) < 1e-4)) {
            break;
        }
    }
    *found = measure(self, walker, way);
    return true;
}

// Whether the helper gets past it. If not, it is only something beside the helper's way.
static bool is_passable_for(rw_settings helper, const obstacle *which)
{
    switch (which->kind) {
    case STOP_WIDTH:
        return which->measured >= 2 * helper.radius;
    case STOP_HEIGHT:
        return which->measured >= helper.height;
    case STOP_SLOPE:
        return which->measured <= helper.max_slope + 1;
    default:
        return which->kind != STOP_WALL && which->measured <= helper.step_height + BEHIND &&
               which->measured > which->needed;
    }
}

static obstacle drive_along(const site *self, rw_vec3 from, const rw_vec3 *points, size_t count)
{
    obstacle first = {STOP_WALL, from, v3_unit(v3_horizontal(v3_sub(points[count - 1], from))), NONE, NONE, 0, 0};
    rw_walker *walker = NULL;
    if (rw_walker_create(site_world(self), body_settings(self->body, RW_MODE_WALK), from, &walker) != RW_OK) {
        return first;
    }
    if (self->body.kind == BODY_PLAYER) {
        rw_walker_set_height(walker, reach_settings(self->body, 1).crouched_height);
    }
    bool is_explained = false;
    for (size_t i = 0; i < count && !is_explained; i++) {
        obstacle found;
        if (drive(self, walker, points[i], &found)) {
            is_explained = is_passable_for(helper_body(self), &found);
            first = is_explained || first.element == NONE ? found : first;
        }
    }
    rw_walker_destroy(walker);
    return first;
}

static uint32_t covering_spot(const site *self, const rw_reach *reach, rw_vec3 feet)
{
    const rw_settings own = body_settings(self->body, RW_MODE_WALK);
    const double distance = 0.75 * rw_reach_map_of(reach).spacing + 1.4 * (own.radius - helper_body(self).radius);
    return rw_reach_nearest(reach, feet, distance,
                            own.step_height + distance * lesser(tangent_of(own.max_slope * RADIANS_PER_DEGREE), 0.3));
}

bool is_covered(const site *self, const rw_reach *reach, rw_vec3 feet)
{
    return covering_spot(self, reach, feet) != RW_NO_SPOT;
}

obstacle obstacle_on_way(const site *self, const rw_reach *reach, const rw_reach *helper, uint32_t spot)
{
    // Back from the spot to where the helper's way last lay in the body's reach, keeping the points that lead on from
    // there.
    const rw_spot *spots = rw_reach_map_of(helper).spots;
    rw_vec3 points[POINTS_BEYOND];
    size_t count = 0;
    uint32_t own = RW_NO_SPOT;
    for (; own == RW_NO_SPOT && spot != RW_NO_SPOT; spot = spots[spot].from) {
        own = count > 0 ? covering_spot(self, reach, spots[spot].feet) : RW_NO_SPOT;
        count += count < POINTS_BEYOND ? 1 : 0;
        memmove(points + 1, points, (count - 1) * sizeof *points);
        points[0] = spots[spot].feet;
    }
    const rw_vec3 from = spot_feet(reach, own == RW_NO_SPOT ? 0 : own);
    const obstacle found = drive_along(self, from, points, count);
    // The helper is slimmer, and may have cut a corner such as a door's jamb. Then go beside its way instead.
    obstacle beside = found;
    for (int side = 0; side < SIDES && !is_passable_for(helper_body(self), &beside); side++) {
        rw_vec3 moved[POINTS_BEYOND];
        for (size_t i = 0; i < count; i++) {
            moved[i] =
                v3_along(points[i], heading_of(360.0 * side / SIDES), body_settings(self->body, RW_MODE_WALK).radius);
        }
        beside = drive_along(self, from, moved, count);
    }
    return is_passable_for(helper_body(self), &beside) ? beside : found;
}

obstacle obstacle_towards(const site *self, rw_vec3 from, rw_vec3 to)
{
    // What stands against a wall is not to blame.
    const obstacle found = drive_along(self, from, &to, 1);
    const double height = standing_height(self->body);
    const rw_hit wall = cast(self, v3_raised(from, 0.9 * height), v3_horizontal(v3_sub(to, from)));
    const bool is_walled = wall.blocked && found.kind == STOP_STEP && to.y - from.y < found.measured / 2;
    const rw_vec3 foot = {wall.contact.point.x, found.at.y, wall.contact.point.z};
    return is_walled ? (obstacle){STOP_WALL, foot, found.way, element_of(self, wall.contact), NONE, 0, 0} : found;
}

// In quotes, with its class in front where that is a door.
static void name_element(const site *self, uint32_t number, char name[256])
{
    if (number == NONE) {
        snprintf(name, 256, "something");
        return;
    }
    const bool is_door = self->source->elements.at[number].role == ROLE_DOOR;
    snprintf(name, 256, "%s\"%.200s\"", is_door ? "the door " : "", element_label(self->source, number));
}

void describe_obstacle(const site *self, const obstacle *which, char *words, size_t size)
{
    const char *body = BODY_NAMES[self->body.kind];
    // To the centimetre, unless that would hide the difference.
    const int digits = fabs(which->measured - which->needed) < 0.02 ? 3 : 2;
    const double found = which->measured;
    char name[256];
    char other[256];
    name_element(self, which->element, name);
    name_element(self, which->other_element, other);
    if (which->kind == STOP_WIDTH && which->other_element == NONE) {
        snprintf(words, size, "%s is %.*f m wide, and the %s needs %g", name, digits, found, body, which->needed);
    } else if (which->kind == STOP_WIDTH) {
        const bool is_one = which->element == which->other_element;
        snprintf(words, size, "the gap %s %s%s%s is %.*f m wide, and the %s needs %g", is_one ? "in" : "between", name,
                 is_one ? "" : " and ", is_one ? "" : other, digits, found, body, which->needed);
    } else if (which->kind == STOP_HEIGHT) {
        snprintf(words, size, "there is %.*f m of headroom under %s, and the %s needs %g", digits, found, name, body,
                 which->needed);
    } else if (which->kind == STOP_STEP) {
        snprintf(words, size, "%s is a step of %.*f m, and the %s takes %g", name, digits, found, body, which->needed);
    } else if (which->kind == STOP_SLOPE) {
        snprintf(words, size, "%s slopes at %.1f degrees, and the %s takes %.3g", name, found, body, which->needed);
    } else if (which->kind == STOP_DROP && found < HUGE_VAL) {
        snprintf(words, size, "there is a drop of %.*f m from %s, and the %s takes %g", digits, found, name, body,
                 which->needed);
    } else {
        snprintf(words, size, which->kind == STOP_DROP ? "there is nothing to stand on beyond %s" : "%s is in the way",
                 name);
    }
}
