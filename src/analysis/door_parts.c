#include "door_parts.h"

// In metres: what counts as touching, a threshold's height, and the narrowest stile and pair of leaves.
static const double SLACK = 0.006;
static const double THRESHOLD = 0.06;
static const double NARROWEST_STILE = 0.04;
static const double NARROWEST_PAIR = 1.1;
static const double HEAD_HEIGHT = 1.75;

static rw_box box_in(const transform *back, const loose_face *face)
{
    rw_vec3 corners[3];
    loose_corners(face, corners);
    for (int i = 0; i < 3; i++) {
        corners[i] = transform_point(back, corners[i]);
    }
    return box_round(corners);
}

door_shape measure_door(const loose_faces *faces)
{
    rw_vec3 through = IDENTITY.z;
    double largest = 0;
    for (size_t i = 0; i < faces->count; i++) {
        rw_vec3 corners[3];
        loose_corners(&faces->at[i], corners);
        const rw_vec3 normal = v3_horizontal(area_normal(corners));
        if (v3_length(normal) > largest) {
            largest = v3_length(normal);
            through = v3_unit(normal);
        }
    }
    door_shape shape = {
        {v3_cross(IDENTITY.y, through), IDENTITY.y, through, {0, 0, 0}}, NO_BOX, {NO_BOX, NO_BOX}, 0, 0};
    const transform back = transform_undone(&shape.axes);
    for (size_t i = 0; i < faces->count; i++) {
        shape.whole = box_union(shape.whole, box_in(&back, &faces->at[i]));
    }
    return shape;
}

typedef struct {
    rw_box box;
    bool is_in_the_way; // a face of it lies across the middle of the doorway
    bool is_leaf;
} door_piece;

static rw_box leaf_bounds(const door_piece *pieces, size_t count)
{
    rw_box bounds = NO_BOX;
    for (size_t i = 0; i < count; i++) {
        bounds = pieces[i].is_leaf ? box_union(bounds, pieces[i].box) : bounds;
    }
    return bounds;
}

static bool is_within_outline(rw_box inner, rw_box outer)
{
    outer.min.z = -HUGE_VAL;
    outer.max.z = HUGE_VAL;
    return box_holds(box_grown(outer, SLACK), inner);
}

// A stile lies in the plane of its leaf's rails and panes. A stop or a lining is narrower or deeper, and trim is at
// the very edge.
static bool is_stile(rw_box box, rw_box leaf, rw_box whole)
{
    return box.min.z > leaf.min.z - SLACK && box.max.z < leaf.max.z + SLACK &&
           box.max.x - box.min.x > NARROWEST_STILE && box.max.y - box.min.y > HEAD_HEIGHT &&
           box.min.x > whole.min.x + SLACK && box.max.x < whole.max.x - SLACK && box.max.y < whole.max.y - SLACK;
}

static void find_leaf_pieces(door_piece *pieces, size_t count, door_shape *shape)
{
    for (size_t i = 0; i < count; i++) {
        pieces[i].is_leaf = pieces[i].is_in_the_way;
    }
    rw_box leaf = leaf_bounds(pieces, count);
    for (size_t i = 0; i < count; i++) {
        pieces[i].is_leaf |= !box_is_empty(pieces[i].box) && is_stile(pieces[i].box, leaf, shape->whole);
    }
    leaf = leaf_bounds(pieces, count);
    for (door_piece *next = pieces; next < pieces + count; next++) {
        const rw_box box = next->box;
        const bool is_small = box.max.y - box.min.y < HEAD_HEIGHT / 2;
        // Such as a bead round the glass. A stop is at the leaf's edge.
        const bool is_inset = box.min.x > leaf.min.x + NARROWEST_STILE && box.max.x < leaf.max.x - NARROWEST_STILE;
        if (!next->is_leaf && !box_is_empty(box) && (is_small || is_inset) && box.max.y > leaf.min.y + THRESHOLD &&
            is_within_outline(box, leaf)) {
            next->is_leaf = true;
            const bool is_handle =
                is_small && within(box.min.y - leaf.min.y, 0.7, 1.3) && box.max.z - box.min.z > NARROWEST_STILE;
            shape->handle_side =
                is_handle ? copysign(1, box.min.x + box.max.x - leaf.min.x - leaf.max.x) : shape->handle_side;
        }
    }
}

// It is double if it is wide, and nothing of its leaves lies across their middle.
static bool is_double(const door_piece *pieces, size_t count, rw_box leaf)
{
    const double middle = (leaf.min.x + leaf.max.x) / 2;
    bool is_parted = leaf.max.x - leaf.min.x > NARROWEST_PAIR;
    for (size_t i = 0; i < count; i++) {
        is_parted &=
            !pieces[i].is_leaf || pieces[i].box.min.x > middle - THRESHOLD || pieces[i].box.max.x < middle + THRESHOLD;
    }
    return is_parted;
}

bool part_door(const loose_faces *faces, const uint32_t *pieces, door_shape *shape, uint8_t *parts)
{
    door_piece *judged = calloc(faces->count + 1, sizeof *judged);
    if (!judged) {
        return false;
    }
    const transform back = transform_undone(&shape->axes);
    const rw_box whole = shape->whole;
    const double margin = 0.3 * (whole.max.x - whole.min.x);
    const double head = lesser(whole.min.y + HEAD_HEIGHT, whole.max.y - 0.15 * (whole.max.y - whole.min.y));
    const rw_box way = {{whole.min.x + margin, whole.min.y + THRESHOLD, whole.min.z},
                        {whole.max.x - margin, head, whole.max.z}};
    for (size_t i = 0; i < faces->count; i++) {
        judged[i].box = NO_BOX;
    }
    for (size_t i = 0; i < faces->count; i++) {
        const rw_box box = box_in(&back, &faces->at[i]);
        judged[pieces[i]].box = box_union(judged[pieces[i]].box, box);
        // The face of a frame may be cut into triangles that reach from a foot to the far top corner.
        rw_vec3 corners[3];
        loose_corners(&faces->at[i], corners);
        const bool is_sliver =
            v3_length(area_normal(corners)) < 0.3 * (box.max.x - box.min.x) * (box.max.y - box.min.y);
        judged[pieces[i]].is_in_the_way |= boxes_touch(box, way) && !is_sliver;
    }
    find_leaf_pieces(judged, faces->count, shape);
    const rw_box leaf = leaf_bounds(judged, faces->count);
    const bool has_two = is_double(judged, faces->count, leaf);
    double sides[2] = {leaf.min.x, leaf.max.x};
    for (size_t i = 0; i < faces->count; i++) {
        const door_piece *own = &judged[pieces[i]];
        const rw_box box = box_in(&back, &faces->at[i]);
        const bool is_right =
            (own->is_leaf ? own->box.min.x + own->box.max.x : box.min.x + box.max.x) > leaf.min.x + leaf.max.x;
        parts[i] = (uint8_t)(own->is_leaf ? PART_LEAF + (has_two && is_right ? 1 : 0) : PART_FRAME);
        if (own->is_leaf && (own->box.max.y - own->box.min.y > HEAD_HEIGHT / 2 || own->is_in_the_way)) {
            shape->leaves[parts[i] - PART_LEAF] = box_union(shape->leaves[parts[i] - PART_LEAF], box);
        } else if (!own->is_leaf && box.min.y < head && box.max.y > whole.min.y + THRESHOLD &&
                   box.max.x - box.min.x < margin) {
            sides[is_right] = is_right ? lesser(sides[1], box.min.x) : greater(sides[0], box.max.x);
        }
    }
    shape->clear_width = sides[1] - sides[0];
    free(judged);
    return true;
}
