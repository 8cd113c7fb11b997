// The two tests of the collision step, on a vector of faces at a time: flag, then confirm.
// Everything is relative to the body's base, so its axis runs from the origin straight up.
#ifndef COLLISION_MESH_FACE_TESTS_H
#define COLLISION_MESH_FACE_TESTS_H

#include "lanes.h"
#include "search.h"

typedef struct {
    lanes3 a, b, c;
} face_lanes;

typedef struct {
    lanes3 min, max;
} box_lanes;

// The closest approach of the axis to a face.
typedef struct {
    lanes3 offset; // from the face to the axis
    lanes square;  // of its length
    lanes height;  // of the point on the axis
    lanes level;   // as in a touch
} approach;

LANES_INLINE lanes3 lanes3_of(rw_vec3 v)
{
    return (lanes3){lanes_of(v.x), lanes_of(v.y), lanes_of(v.z)};
}

// How a tree is seen from the base. Faces are turned to the body, since the tests need that to be upright.
typedef struct {
    lanes3 base; // from the tree's origin
    const transform *turn;
    // A turned box is bounded loosely, and a long thin one very loosely. So in a large tree, what is sought is also
    // bounded in the tree's own coordinates.
    const rw_box *sought;
} outlook;

// `round` holds all that the search can meet, and `sought` must last as long as the outlook.
LANES_INLINE outlook outlook_of(const placed_tree *where, rw_vec3 base, rw_box round, rw_box *sought)
{
    enum { LARGE_TREE = 32 };
    static const double ROUNDING = 1e-6;
    outlook made = {lanes3_of(v3_sub(base, where->origin)), where->turn, NULL};
    if (where->turn && where->tree->node_count > LARGE_TREE) {
        transform place = *where->turn;
        place.origin = where->origin;
        const transform back = transform_inverse(&place);
        *sought = transform_box(&back, box_grown(round, ROUNDING));
        made.sought = v3_within(sought->min, 1e30) && v3_within(sought->max, 1e30) ? sought : NULL;
    }
    return made;
}

LANES_INLINE lanes3 lanes3_turned(lanes3 v, rw_vec3 x, rw_vec3 y, rw_vec3 z)
{
    return (lanes3){v.x * x.x + v.y * y.x + v.z * z.x, v.x * x.y + v.y * y.y + v.z * z.y,
                    v.x * x.z + v.y * y.z + v.z * z.z};
}

LANES_INLINE lanes3 load_corner(const tree_leaf *leaf, int corner, int first)
{
    const uint8_t *numbers = &leaf->corner[corner][first];
    const size_t stride = leaf->vertex_count;
    return (lanes3){lanes_pick(leaf->coordinates, numbers), lanes_pick(leaf->coordinates + stride, numbers),
                    lanes_pick(leaf->coordinates + 2 * stride, numbers)};
}

LANES_INLINE face_lanes faces_from(face_lanes faces, lanes3 origin)
{
    return (face_lanes){lanes3_sub(faces.a, origin), lanes3_sub(faces.b, origin), lanes3_sub(faces.c, origin)};
}

LANES_INLINE face_lanes load_faces(const tree_leaf *leaf, int first, const outlook *from)
{
    face_lanes faces = {load_corner(leaf, 0, first), load_corner(leaf, 1, first), load_corner(leaf, 2, first)};
    const transform *t = from->turn;
    if (t) {
        faces = (face_lanes){lanes3_turned(faces.a, t->x, t->y, t->z), lanes3_turned(faces.b, t->x, t->y, t->z),
                             lanes3_turned(faces.c, t->x, t->y, t->z)};
    }
    return faces_from(faces, from->base);
}

LANES_INLINE lanes3 load_side(const float side[3][TREE_WIDTH], int first)
{
    return (lanes3){lanes_load(&side[0][first]), lanes_load(&side[1][first]), lanes_load(&side[2][first])};
}

LANES_INLINE box_lanes load_boxes(const tree_node *node, int first, const outlook *from)
{
    box_lanes box = {load_side(node->min, first), load_side(node->max, first)};
    const transform *t = from->turn;
    if (t) {
        lane_mask is_child = lanes_at_most(box.min.x, box.max.x);
        if (from->sought) {
            const lanes3 low = lanes3_of(from->sought->min);
            const lanes3 high = lanes3_of(from->sought->max);
            is_child &= lanes_at_most(low.x, box.max.x) & lanes_at_most(low.y, box.max.y) &
                        lanes_at_most(low.z, box.max.z) & lanes_at_most(box.min.x, high.x) &
                        lanes_at_most(box.min.y, high.y) & lanes_at_most(box.min.z, high.z);
        }
        const lanes3 half = lanes3_scale(lanes3_sub(box.max, box.min), lanes_of(0.5));
        const lanes3 centre = lanes3_turned(lanes3_sub(box.max, half), t->x, t->y, t->z);
        const lanes3 reach = lanes3_turned(half, v3_abs(t->x), v3_abs(t->y), v3_abs(t->z));
        box.min = lanes3_select(is_child, lanes3_sub(centre, reach), lanes3_of(v3(1e30, 1e30, 1e30)));
        box.max = lanes3_select(is_child, lanes3_add(centre, reach), lanes3_of(v3(-1e30, -1e30, -1e30)));
    }
    return (box_lanes){lanes3_sub(box.min, from->base), lanes3_sub(box.max, from->base)};
}

LANES_INLINE box_lanes face_bounds(face_lanes f)
{
    return (box_lanes){{lanes_min(f.a.x, lanes_min(f.b.x, f.c.x)), lanes_min(f.a.y, lanes_min(f.b.y, f.c.y)),
                        lanes_min(f.a.z, lanes_min(f.b.z, f.c.z))},
                       {lanes_max(f.a.x, lanes_max(f.b.x, f.c.x)), lanes_max(f.a.y, lanes_max(f.b.y, f.c.y)),
                        lanes_max(f.a.z, lanes_max(f.b.z, f.c.z))}};
}

// Flag: on each axis, how far the bounds lie from the box between the origin and `far`. A flag is on when that is
// at most the body's radius.
LANES_INLINE lanes3 flag_distances(box_lanes bounds, lanes3 far)
{
    const lanes zero = lanes_of(0);
    return (lanes3){lanes_max(zero, lanes_max(bounds.min.x - far.x, zero - bounds.max.x)),
                    lanes_max(zero, lanes_max(bounds.min.y - far.y, zero - bounds.max.y)),
                    lanes_max(zero, lanes_max(bounds.min.z - far.z, zero - bounds.max.z))};
}

// The three flags at once, with the body's corners rounded off as a capsule's are.
LANES_INLINE unsigned flagged(box_lanes bounds, lanes length, lanes radius_square)
{
    const lanes3 distance = flag_distances(bounds, (lanes3){lanes_of(0), length, lanes_of(0)});
    return lanes_bits(lanes_at_most(lanes3_dot(distance, distance), radius_square));
}

LANES_INLINE approach approach_select(lane_mask mask, approach yes, approach no)
{
    return (approach){lanes3_select(mask, yes.offset, no.offset), lanes_select(mask, yes.square, no.square),
                      lanes_select(mask, yes.height, no.height), no.level};
}

// Of two that are equally near, the higher: that is what tells a wall from a step.
LANES_INLINE approach nearer(approach a, approach b)
{
    return approach_select(lanes_less(a.square - a.height * 1e-13, b.square - b.height * 1e-13), a, b);
}

LANES_INLINE approach edge_approach(lanes3 start, lanes3 edge, lanes length)
{
    const lanes one = lanes_of(1);
    const lanes horizontal_square = edge.x * edge.x + edge.z * edge.z;
    const lanes inverse_square = one / (horizontal_square + edge.y * edge.y);
    const lanes horizontal_dot = lanes_of(0) - (start.x * edge.x + start.z * edge.z);
    // The point nearest in plan; of an upright edge, the upper end.
    const lanes in_plan = lanes_clamp((horizontal_dot + edge.y * 1e-40) / horizontal_square, one);
    const lanes facing = lanes_clamp(start.y + in_plan * edge.y, length);
    const lanes along = lanes_clamp((horizontal_dot + (facing - start.y) * edge.y) * inverse_square, one);
    const lanes y = start.y + along * edge.y;
    const lanes height = lanes_clamp(y, length);
    const lanes3 offset = {-(start.x + along * edge.x), height - y, -(start.z + along * edge.z)};
    return (approach){offset, lanes3_dot(offset, offset), height, lanes_of(0)};
}

// Confirm: the circle-and-polygon test in 3D. The distance to each edge and its ends, then whether the axis is over
// the inside.
LANES_INLINE approach face_approach(face_lanes f, lanes length)
{
    const lanes zero = lanes_of(0);
    const lanes3 ab = lanes3_sub(f.b, f.a);
    const lanes3 bc = lanes3_sub(f.c, f.b);
    const lanes3 ca = lanes3_sub(f.a, f.c);
    approach edges =
        nearer(nearer(edge_approach(f.a, ab, length), edge_approach(f.b, bc, length)), edge_approach(f.c, ca, length));

    const lanes3 normal = lanes3_cross(ab, bc);
    const lanes normal_square = lanes3_dot(normal, normal);
    const lanes plane = lanes3_dot(normal, f.a);
    const lane_mask upright = lanes_at_most(normal.y * normal.y, normal_square * 1e-24);
    const lanes height = lanes_select(upright, length, lanes_clamp(plane / normal.y, length));
    const lanes inverse_square = lanes_of(1) / normal_square;
    const lanes3 offset = lanes3_scale(normal, (normal.y * height - plane) * inverse_square);
    edges.level = lanes_clamp(normal.y * normal.y * inverse_square, lanes_of(1));

    const lanes3 point = {zero, height, zero};
    const lanes side_ab = lanes3_dot(lanes3_cross(normal, ab), lanes3_sub(point, f.a));
    const lanes side_bc = lanes3_dot(lanes3_cross(normal, bc), lanes3_sub(point, f.b));
    const lanes side_ca = lanes3_dot(lanes3_cross(normal, ca), lanes3_sub(point, f.c));
    // A face so thin that its normal is rounding noise is all edge.
    const lane_mask has_area = lanes_less(lanes3_dot(ab, ab) * lanes3_dot(bc, bc) * 1e-20, normal_square);
    const lane_mask inside = has_area & lanes_at_most(zero, lanes_min(side_ab, lanes_min(side_bc, side_ca)));
    return approach_select(inside, (approach){offset, lanes3_dot(offset, offset), height, edges.level}, edges);
}

LANES_INLINE touch touch_in_lane(const approach *near, lanes distance, int lane, rw_vec3 base, double radius)
{
    const rw_vec3 offset = v3(near->offset.x[lane], near->offset.y[lane], near->offset.z[lane]);
    return (touch){.point = v3_sub(v3_raised(base, near->height[lane]), offset),
                   // A face that cuts the axis has no side to push from.
                   .normal = distance[lane] > 1e-12 ? v3_scale(offset, 1 / distance[lane]) : v3(0, 1, 0),
                   .gap = distance[lane] - radius,
                   .level = (float)near->level[lane]};
}

#endif
