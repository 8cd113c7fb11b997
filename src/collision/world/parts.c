// Adds, moves and removes parts. A part remembers its last move, which is all that a walker needs to follow it.
#include "world.h"

#include <stdlib.h>

enum { MAX_PARTS = 1 << 30 };

rw_pose rw_pose_at(rw_vec3 position, double degrees)
{
    const double half = degrees * RADIANS_PER_DEGREE / 2;
    return (rw_pose){position, {0, sine_of(half), 0, cosine_of(half)}, {1, 1, 1}};
}

rw_status rw_shape_create(rw_mesh mesh, rw_shape **made)
{
    rw_shape *built = malloc(sizeof *built);
    const rw_status status = built ? rw_tree_create(mesh, &built->tree) : RW_OUT_OF_MEMORY;
    if (status != RW_OK) {
        free(built);
        return status;
    }
    built->reach = v3_length(v3_max(v3_abs(built->tree.bounds.min), v3_abs(built->tree.bounds.max)));
    *made = built;
    return RW_OK;
}

void rw_shape_destroy(rw_shape *mesh)
{
    if (mesh) {
        rw_tree_free(&mesh->tree);
        free(mesh);
    }
}

static bool is_taken(const rw_world *world, rw_part_id id)
{
    return id > 0 && id < world->part_count && (world->parts[id].mesh || world->parts[id].walker);
}

static bool add_part(rw_world *world, const part *added, rw_part_id *id)
{
    while (is_taken(world, world->first_free)) {
        world->first_free++;
    }
    if (world->first_free >= world->boxes.capacity) {
        const uint32_t capacity = 2 * world->first_free + 6;
        part *parts = capacity <= MAX_PARTS ? realloc(world->parts, capacity * sizeof *parts) : NULL;
        world->parts = parts ? parts : world->parts;
        if (!parts || !rw_box_tree_grow(&world->boxes, capacity)) {
            return false;
        }
    }
    *id = world->first_free;
    if (*id == world->part_count) {
        world->part_count++;
    }
    world->parts[*id] = *added;
    rw_box_tree_add(&world->boxes, *id, added->bounds);
    return true;
}

// Puts the part at rest there. Changes nothing if it fails.
static rw_status set_pose(part *thing, rw_pose pose)
{
    if (!within(quaternion_dot(pose.rotation, pose.rotation), 1e-100, 1e100) || !v3_within(pose.position, MAX_REACH) ||
        !v3_within(pose.scale, MAX_REACH)) {
        return RW_BAD_NUMBER;
    }
    pose.rotation = quaternion_unit(pose.rotation);
    const transform place = transform_of_pose(&pose);
    const rw_box bounds = transform_box(&place, thing->mesh->tree.bounds);
    if (!v3_within(bounds.min, RW_MAX_COORDINATE) || !v3_within(bounds.max, RW_MAX_COORDINATE)) {
        return RW_TOO_LARGE;
    }
    thing->to = pose;
    thing->place = place;
    thing->bounds = box_grown(bounds, CLEAR_SLACK);
    thing->is_turned = !v3_within(v3_sub(place.x, IDENTITY.x), 0) || !v3_within(v3_sub(place.y, IDENTITY.y), 0) ||
                       !v3_within(v3_sub(place.z, IDENTITY.z), 0);
    thing->moved_at = 0;
    return RW_OK;
}

rw_status rw_part_add(rw_world *world, const rw_shape *mesh, rw_pose pose, uint32_t layers, rw_part_id *id)
{
    part added = {.mesh = mesh, .layers = layers};
    const rw_status status = set_pose(&added, pose);
    return status != RW_OK || add_part(world, &added, id) ? status : RW_OUT_OF_MEMORY;
}

rw_status rw_part_place(rw_world *world, rw_part_id id, rw_pose pose)
{
    const rw_status status = is_mesh_part(world, id) ? set_pose(&world->parts[id], pose) : RW_BAD_INDEX;
    if (status == RW_OK) {
        rw_box_tree_move(&world->boxes, id, world->parts[id].bounds);
    }
    return status;
}

// A blend of two quaternions turns fastest half way.
static double greatest_turn(rw_quaternion from, rw_quaternion to)
{
    const rw_quaternion sum = quaternion_mix(from, 1, to, 1);
    const rw_quaternion difference = quaternion_mix(from, 1, to, -1);
    const double a = quaternion_dot(sum, sum);
    const double b = quaternion_dot(difference, difference);
    return 4 * sqrt(lesser(a, b) / greater(a, b));
}

rw_status rw_part_move(rw_world *world, rw_part_id id, rw_pose pose)
{
    if (!is_mesh_part(world, id)) {
        return RW_BAD_INDEX;
    }
    part *thing = &world->parts[id];
    const rw_pose from = thing->to;
    const transform was = thing->place;
    const rw_status status = set_pose(thing, pose);
    if (status != RW_OK) {
        return status;
    }
    thing->from = from;
    thing->was = was;
    thing->radians = greatest_turn(from.rotation, thing->to.rotation);
    const bool is_still = thing->radians == 0 && v3_within(v3_sub(pose.position, from.position), 0) &&
                          v3_within(v3_sub(pose.scale, from.scale), 0);
    if (!is_still) {
        // No point strays from the straight line between its two places by more than half of its arc.
        const double arc = thing->radians * part_reach(thing);
        thing->bounds = box_grown(box_union(thing->bounds, transform_box(&was, thing->mesh->tree.bounds)), arc / 2);
        thing->moved_at = ++world->move_count;
    }
    rw_box_tree_move(&world->boxes, id, thing->bounds);
    return RW_OK;
}

rw_status rw_part_set_layers(rw_world *world, rw_part_id id, uint32_t layers)
{
    if (!is_taken(world, id)) {
        return RW_BAD_INDEX;
    }
    world->parts[id].layers = layers;
    return RW_OK;
}

void rw_part_free(rw_world *world, rw_part_id id)
{
    rw_box_tree_remove(&world->boxes, id);
    world->parts[id] = (part){0};
    if (id < world->first_free) {
        world->first_free = id;
    }
}

rw_status rw_part_remove(rw_world *world, rw_part_id id)
{
    if (!is_mesh_part(world, id)) {
        return RW_BAD_INDEX;
    }
    rw_part_free(world, id);
    return RW_OK;
}

bool rw_body_part_add(rw_world *world, rw_walker *walker, shape body, uint32_t layers, rw_part_id *id)
{
    return add_part(world, &(part){shape_bounds(&body, 0), .layers = layers, .walker = walker, .body = body}, id);
}

void rw_body_part_move(rw_world *world, rw_part_id id, shape body)
{
    world->parts[id].body = body;
    world->parts[id].bounds = shape_bounds(&body, 0);
    rw_box_tree_move(&world->boxes, id, world->parts[id].bounds);
}
