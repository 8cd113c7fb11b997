// Confirm: the exact test of the collision step, on a vector of flagged faces at a time.
// Everything is relative to the body's base, so its axis runs from the origin straight up.
#ifndef COLLISION_MESH_FACE_TESTS_H
#define COLLISION_MESH_FACE_TESTS_H

#include "lanes.h"
#include "search.h"

typedef struct {
    lanes3 a, b, c;
} face_lanes;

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

LANES_INLINE lanes3 lanes3_turned(lanes3 v, rw_vec3 x, rw_vec3 y, rw_vec3 z)
{
    return (lanes3){v.x * x.x + v.y * y.x + v.z * z.x, v.x * x.y + v.y * y.y + v.z * z.y,
                    v.x * x.z + v.y * y.z + v.z * z.z};
}

LANES_INLINE face_lanes faces_from(face_lanes faces, lanes3 origin)
{
    return (face_lanes){lanes3_sub(faces.a, origin), lanes3_sub(faces.b, origin), lanes3_sub(faces.c, origin)};
}

LANES_INLINE lanes3 chosen_corner(const float corner[3][TREE_WIDTH], const lane_choice *chosen, const transform *turn)
{
    (void)chosen; // with eight lanes, all are
    const lanes3 own = {lanes_choose(corner[0], chosen->face), lanes_choose(corner[1], chosen->face),
                        lanes_choose(corner[2], chosen->face)};
    return turn ? lanes3_turned(own, turn->x, turn->y, turn->z) : own;
}

// Faces are turned to the body, since the test needs that to be upright.
LANES_INLINE face_lanes chosen_faces(const face_block *block, const lane_choice *chosen, const placed_tree *where,
                                     rw_vec3 base)
{
    const face_lanes faces = {chosen_corner(block->corners[0], chosen, where->turn),
                              chosen_corner(block->corners[1], chosen, where->turn),
                              chosen_corner(block->corners[2], chosen, where->turn)};
    return faces_from(faces, lanes3_of(v3_sub(base, where->origin)));
}

LANES_INLINE approach approach_select(lane_mask mask, approach yes, approach no)
{
    return (approach){lanes3_select(mask, yes.offset, no.offset), lanes_select(mask, yes.square, no.square),
                      lanes_select(mask, yes.height, no.height), yes.level};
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

// The circle-and-polygon test in 3D: whether the axis is over the inside, and if not, the distance to each edge and its
// ends. Only the `wanted` lanes are sure to be right.
LANES_INLINE approach face_approach(face_lanes f, lanes length, unsigned wanted)
{
    const lanes zero = lanes_of(0);
    const lanes3 ab = lanes3_sub(f.b, f.a);
    const lanes3 bc = lanes3_sub(f.c, f.b);
    const lanes3 ca = lanes3_sub(f.a, f.c);
    const lanes3 normal = lanes3_cross(ab, bc);
    const lanes normal_square = lanes3_dot(normal, normal);
    const lanes plane = lanes3_dot(normal, f.a);
    const lane_mask upright = lanes_at_most(normal.y * normal.y, normal_square * 1e-24);
    const lanes height = lanes_select(upright, length, lanes_clamp(plane / normal.y, length));
    const lanes inverse_square = lanes_of(1) / normal_square;
    const lanes3 offset = lanes3_scale(normal, (normal.y * height - plane) * inverse_square);
    const lanes level = lanes_clamp(normal.y * normal.y * inverse_square, lanes_of(1));

    const lanes3 point = {zero, height, zero};
    const lanes side_ab = lanes3_dot(lanes3_cross(normal, ab), lanes3_sub(point, f.a));
    const lanes side_bc = lanes3_dot(lanes3_cross(normal, bc), lanes3_sub(point, f.b));
    const lanes side_ca = lanes3_dot(lanes3_cross(normal, ca), lanes3_sub(point, f.c));
    // A face so thin that its normal is rounding noise is all edge.
    const lane_mask has_area = lanes_less(lanes3_dot(ab, ab) * lanes3_dot(bc, bc) * 1e-20, normal_square);
    const lane_mask inside = has_area & lanes_at_most(zero, lanes_min(side_ab, lanes_min(side_bc, side_ca)));
    const approach over = {offset, lanes3_dot(offset, offset), height, level};
    if ((wanted & ~lanes_bits(inside)) == 0) {
        return over;
    }
    return approach_select(
        inside, over,
        nearer(nearer(edge_approach(f.a, ab, length), edge_approach(f.b, bc, length)), edge_approach(f.c, ca, length)));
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
