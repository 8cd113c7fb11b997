// The public questions to a world: each checks its arguments and hands over to a search.
#include "view.h"

static bool is_valid(rw_capsule body)
{
    return v3_within(body.feet, MAX_REACH) && within(body.radius, 1e-4, 1e3) &&
           within(body.height, 2 * body.radius, 1e4);
}

static shape shape_of(rw_capsule body)
{
    return (shape){v3_raised(body.feet, body.radius), body.height - 2 * body.radius, body.radius};
}

rw_flags rw_face_flags(rw_box face, rw_capsule body, rw_vec3 move)
{
    const shape start = shape_of(body);
    const rw_vec3 low = v3_add(start.base, v3_min(v3(0, 0, 0), move));
    const rw_vec3 span = v3(fabs(move.x), fabs(move.y) + start.length, fabs(move.z));
    const rw_vec3 before = v3_sub(v3_sub(face.min, low), span);
    const rw_vec3 past = v3_sub(low, face.max);
    const double r = body.radius;
    return (rw_flags){before.x <= r && past.x <= r, before.y <= r && past.y <= r, before.z <= r && past.z <= r};
}

typedef struct {
    const face_tree *tree;
    const transform *place; // null for the mesh that never moves
    rw_box box;
    rw_face_visitor *visit;
    void *context;
} face_visit;

static void visit_leaf(const face_visit *visit, const tree_leaf *leaf)
{
    for (int i = 0; i < leaf->face_count; i++) {
        rw_vec3 corners[3] = {leaf_corner(leaf, i, 0), leaf_corner(leaf, i, 1), leaf_corner(leaf, i, 2)};
        for (int k = 0; visit->place && k < 3; k++) {
            corners[k] = transform_point(visit->place, corners[k]);
        }
        if (boxes_touch(box_round(corners), visit->box)) {
            visit->visit(visit->context, leaf->face[i], corners);
        }
    }
}

static void visit_node(const face_visit *visit, const tree_node *node)
{
    for (int i = 0; i < TREE_WIDTH && node->child[i] != 0; i++) {
        const rw_box bounds = {
            {(double)node->sides[0][0][i], (double)node->sides[0][1][i], (double)node->sides[0][2][i]},
            {(double)node->sides[1][0][i], (double)node->sides[1][1][i], (double)node->sides[1][2][i]}};
        if (!boxes_touch(visit->place ? box_grown(transform_box(visit->place, bounds), PLANE_ROUNDING) : bounds,
                         visit->box)) {
            continue;
        }
        if (node->child[i] & TREE_LEAF) {
            visit_leaf(visit, tree_leaf_at(visit->tree, node->child[i]));
        } else {
            visit_node(visit, &visit->tree->nodes[node->child[i]]);
        }
    }
}

void rw_visit_faces(const rw_world *world, rw_box box, rw_face_visitor *visit, void *context, rw_part_id *current)
{
    *current = 0;
    visit_node(&(face_visit){&world->tree, NULL, box, visit, context}, world->tree.nodes);
    const world_view view = {.world = world};
    part_cursor cursor;
    parts_begin(&cursor, &view, box);
    for (rw_part_id id; (id = rw_next_part(&cursor));) {
        const part *thing = &world->parts[id];
        if (thing->mesh) {
            *current = id;
            visit_node(&(face_visit){&thing->mesh->tree, &thing->place, box, visit, context}, thing->mesh->tree.nodes);
        }
    }
}

void rw_world_visit(const rw_world *world, rw_box box, rw_face_visitor *visit, void *context)
{
    rw_visit_faces(world, box, visit, context, &(rw_part_id){0});
}

// Sets only what a search reads, since clearing the rest would be felt in a ray's time.
static void look_at(const rw_world *world, rw_filter filter, world_view *view)
{
    view->world = world;
    view->filter = filter;
    view->ignores_bodies = false;
    view->moves_seen = world->move_count;
    view->pinning.count = 0;
}

rw_status rw_sweep_filtered(const rw_world *world, rw_filter filter, rw_capsule body, rw_vec3 move, rw_hit *hit)
{
    if (!is_valid(body) || !v3_within(move, MAX_REACH)) {
        return RW_BAD_NUMBER;
    }
    const shape swept = shape_of(body);
    world_view view;
    look_at(world, filter, &view);
    rw_view_sweep(&view, &swept, move, CLEAR_SLACK, hit);
    return RW_OK;
}

rw_status rw_sweep_capsule(const rw_world *world, rw_capsule body, rw_vec3 move, rw_hit *hit)
{
    return rw_sweep_filtered(world, (rw_filter){0}, body, move, hit);
}

rw_status rw_sweep_sphere(const rw_world *world, rw_vec3 centre, double radius, rw_vec3 move, rw_hit *hit)
{
    return rw_sweep_capsule(world, (rw_capsule){v3_raised(centre, -radius), radius, 2 * radius}, move, hit);
}

rw_status rw_body_fits(const rw_world *world, rw_capsule body, bool *fits)
{
    rw_hit hit;
    const rw_status status = rw_sweep_capsule(world, body, v3(0, 0, 0), &hit);
    if (status == RW_OK) {
        *fits = !hit.started_inside;
    }
    return status;
}

rw_status rw_cast_filtered(const rw_world *world, rw_filter filter, rw_vec3 origin, rw_vec3 move, rw_hit *hit)
{
    if (!v3_within(origin, MAX_REACH) || !v3_within(move, MAX_REACH)) {
        return RW_BAD_NUMBER;
    }
    world_view view;
    look_at(world, filter, &view);
    rw_view_ray(&view, origin, move, hit);
    return RW_OK;
}

rw_status rw_cast_ray(const rw_world *world, rw_vec3 origin, rw_vec3 move, rw_hit *hit)
{
    return rw_cast_filtered(world, (rw_filter){0}, origin, move, hit);
}
