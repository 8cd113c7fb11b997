// The searches along a move: sweeps and rays. Part of search.c.
#ifndef COLLISION_MESH_SEARCH_SWEEPS_H
#define COLLISION_MESH_SEARCH_SWEEPS_H

#include "face_tests.h"
#include "search.h"

// A body on its way along a move: the flags of each axis come on for a span of the move, and a box is entered
// when all three are.
typedef struct {
    outlook from;
    lanes3 inverse_move;
    lanes3 ahead, behind; // how far the body reaches from its base, with and against the move
    bool backward[3];
    // In a short sweep, most of the boxes that are entered lie in the corners, which a round body does not reach.
    bool is_short;
    lanes3 low, span; // of the box that the axis sweeps
    lanes radius_square;
} passage;

LANES_INLINE passage passage_of(const placed_tree *where, const shape *body, rw_vec3 move, double margin,
                                rw_box *sought)
{
    const double r = body->radius + margin;
    const bool x = move.x < 0;
    const bool y = move.y < 0;
    const bool z = move.z < 0;
    const rw_vec3 inverse = v3((x ? -1 : 1) / greater(fabs(move.x), 1e-30), (y ? -1 : 1) / greater(fabs(move.y), 1e-30),
                               (z ? -1 : 1) / greater(fabs(move.z), 1e-30));
    const rw_box round = {v3_add(body->base, v3_min(v3(0, 0, 0), move)),
                          v3_raised(v3_add(body->base, v3_max(v3(0, 0, 0), move)), body->length)};
    return (passage){outlook_of(where, body->base, box_grown(round, r), sought),
                     lanes3_of(inverse),
                     lanes3_of(v3(x ? -r : r, y ? -r : r + body->length, z ? -r : r)),
                     lanes3_of(v3(x ? r : -r, y ? r + body->length : -r, z ? r : -r)),
                     {x, y, z},
                     v3_square(v3_horizontal(move)) < body->radius * body->radius,
                     lanes3_of(v3_min(v3(0, 0, 0), move)),
                     lanes3_of(v3_raised(v3_abs(move), body->length)),
                     lanes_of(r * r)};
}

LANES_INLINE unsigned entered(const passage *way, box_lanes box, double limit, lanes *entry)
{
    const bool *back = way->backward;
    const lanes3 front = {back[0] ? box.max.x : box.min.x, back[1] ? box.max.y : box.min.y,
                          back[2] ? box.max.z : box.min.z};
    const lanes3 rear = {back[0] ? box.min.x : box.max.x, back[1] ? box.min.y : box.max.y,
                         back[2] ? box.min.z : box.max.z};
    const lanes3 on = lanes3_sub(front, way->ahead);
    const lanes3 off = lanes3_sub(rear, way->behind);
    const lanes3 inverse = way->inverse_move;
    *entry = lanes_max(lanes_max(on.x * inverse.x, on.y * inverse.y), lanes_max(on.z * inverse.z, lanes_of(0)));
    const lanes exit =
        lanes_min(lanes_min(off.x * inverse.x, off.y * inverse.y), lanes_min(off.z * inverse.z, lanes_of(limit)));
    const unsigned met = lanes_bits(lanes_at_most(*entry, exit));
    if (!met || !way->is_short) {
        return met;
    }
    const box_lanes from_low = {lanes3_sub(box.min, way->low), lanes3_sub(box.max, way->low)};
    const lanes3 distance = flag_distances(from_low, way->span);
    return met & lanes_bits(lanes_at_most(lanes3_dot(distance, distance), way->radius_square));
}

typedef struct {
    int size;
    uint32_t child[TREE_STACK];
    double entry[TREE_STACK];
} ordered_stack;

LANES_INLINE void start_at_root(ordered_stack *stack)
{
    stack->size = 1;
    stack->child[0] = 0;
    stack->entry[0] = 0;
}

// The next leaf that is entered by `limit`, nearest first among siblings; null after the last.
LANES_INLINE const tree_leaf *next_leaf(const face_tree *tree, const passage *way, ordered_stack *stack, double limit)
{
    int size = stack->size;
    while (size > 0) {
        size--;
        if (stack->entry[size] > limit) {
            continue;
        }
        if (stack->child[size] & TREE_LEAF) {
            stack->size = size;
            return tree_leaf_at(tree, stack->child[size]);
        }
        const tree_node *node = &tree->nodes[stack->child[size]];
        const int siblings = size;
        for (int first = 0; first < TREE_WIDTH; first += LANES) {
            lanes entry;
            for (unsigned left = entered(way, load_boxes(node, first, &way->from), limit, &entry); left;) {
                const int lane = take_lowest(&left);
                int slot = size++;
                for (; slot > siblings && stack->entry[slot - 1] < entry[lane]; slot--) {
                    stack->child[slot] = stack->child[slot - 1];
                    stack->entry[slot] = stack->entry[slot - 1];
                }
                stack->child[slot] = node->child[first + lane];
                stack->entry[slot] = entry[lane];
            }
        }
    }
    return NULL;
}

typedef struct {
    const shape *body;
    rw_vec3 move;
    double allowed;
    rw_hit *hit;
    rw_part_id part;
} sweep_search;

// The distance to a face is convex along the move, so its tangent never overshoots: step along the tangent to a skin's
// depth, and repeat. A face stops the body if that depth is reached, and does so where the radius was.
LANES_INLINE void sweep_faces(const sweep_search *search, face_lanes faces, const uint32_t *numbers, unsigned open,
                              lanes fraction)
{
    const shape *body = search->body;
    rw_hit *hit = search->hit;
    const lanes3 move = lanes3_of(search->move);
    const lanes radius = lanes_of(body->radius);
    // Closing this fast on a face that it touches, the body is sure to reach the skin's depth even round an edge.
    const lanes head_on = lanes_of(8 * SWEEP_SKIN * body->radius * v3_square(search->move));
    lanes free = fraction;
    lanes stop = radius;
    for (int round = 0; open; round++) {
        const approach near = face_approach(faces_from(faces, lanes3_scale(move, fraction)), lanes_of(body->length));
        const lanes distance = lanes_sqrt(near.square);
        if (round == 0) {
            stop = lanes_min(distance, radius) - SWEEP_SKIN;
        }
        const lanes closing = lanes_of(0) - lanes3_dot(near.offset, move);
        const lanes pace = distance / closing;
        const lanes next = fraction + (distance - stop) * pace;
        const lane_mask nears = lanes_less(lanes_of(0), closing) & lanes_at_most(next, lanes_of(1));
        free = lanes_max(free,
                         lanes_select(lanes_less(lanes_of(0), closing), fraction + (distance - radius) * pace, free));

        const unsigned inside = round == 0 ? lanes_bits(lanes_less(distance, radius - search->allowed)) : 0;
        const lane_mask is_sure =
            nears & lanes_less(distance, radius + SWEEP_SKIN) & lanes_less(head_on, closing * closing);
        unsigned arrived = inside | lanes_bits(is_sure | lanes_less(distance, stop + SWEEP_SKIN / 2));
        arrived = round < MAX_SWEEP_ROUNDS ? arrived & open : open;
        open &= ~arrived;
        while (arrived) {
            const int lane = take_lowest(&arrived);
            const bool is_inside = inside >> lane & 1;
            // A face that the body starts inside outranks any that it only meets.
            if (is_inside == hit->started_inside ? comes_first(hit, free[lane], search->part, numbers[lane])
                                                 : is_inside) {
                const rw_vec3 base = v3_along(body->base, search->move, fraction[lane]);
                const touch t = touch_in_lane(&near, distance, lane, base, body->radius);
                *hit = (rw_hit){
                    true, is_inside, is_inside ? 0 : free[lane], {t.point, t.normal, numbers[lane], search->part}};
            }
        }
        fraction = next;
        open &= lanes_bits(nears & lanes_at_most(free, lanes_of(hit->fraction)));
    }
}

static void find_sweep_hit(const placed_tree *where, const shape *body, const rw_vec3 *move, double allowed,
                           rw_hit *hit)
{
    const sweep_search search = {body, *move, allowed, hit, where->part};
    rw_box sought;
    const passage way = passage_of(where, body, *move, 0, &sought);
    ordered_stack stack;
    start_at_root(&stack);
    for (const tree_leaf *leaf; (leaf = next_leaf(where->tree, &way, &stack, hit->fraction));) {
        for (int first = 0; first < leaf->face_count; first += LANES) {
            const face_lanes faces = load_faces(leaf, first, &way.from);
            lanes entry;
            const unsigned open =
                entered(&way, face_bounds(faces), hit->fraction, &entry) & lanes_below(leaf->face_count, first);
            sweep_faces(&search, faces, leaf->face + first, open, entry);
        }
    }
}

// The ray passes each edge on the same side. Sides within rounding count as both, so it cannot slip through an edge
// or a vertex; a face seen edge on is all rounding, and is missed.
LANES_INLINE unsigned ray_crossings(face_lanes f, lanes3 move, double move_length, lanes *fraction)
{
    const lanes u = lanes3_dot(lanes3_cross(f.b, f.c), move);
    const lanes v = lanes3_dot(lanes3_cross(f.c, f.a), move);
    const lanes w = lanes3_dot(lanes3_cross(f.a, f.b), move);
    const lanes rounding = (lanes3_dot(f.a, f.a) + lanes3_dot(f.b, f.b) + lanes3_dot(f.c, f.c)) * (1e-15 * move_length);
    const lanes zero = lanes_of(0);
    const lane_mask inside = lanes_at_most(-rounding, lanes_min(u, lanes_min(v, w))) ^
                             lanes_at_most(lanes_max(u, lanes_max(v, w)), rounding);
    if (!lanes_bits(inside)) {
        return 0;
    }
    const lanes3 normal = lanes3_cross(lanes3_sub(f.b, f.a), lanes3_sub(f.c, f.a));
    *fraction = lanes3_dot(normal, f.a) / lanes3_dot(normal, move);
    return lanes_bits(inside & lanes_at_most(zero, *fraction));
}

// Unit length and in either direction; zero for a face of no area.
static rw_vec3 face_normal(const placed_tree *where, const tree_leaf *leaf, int lane)
{
    rw_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = leaf_corner(leaf, lane, i);
        if (where->turn) {
            corners[i] = transform_direction(where->turn, corners[i]);
        }
    }
    return v3_unit(area_normal(corners));
}

static void find_ray_hit(const placed_tree *where, const rw_vec3 *origin, const rw_vec3 *move, rw_hit *hit)
{
    rw_box sought;
    const passage way = passage_of(where, &(shape){.base = *origin}, *move, SWEEP_SKIN, &sought);
    const double length = v3_length(*move);
    const tree_leaf *struck = NULL;
    int struck_lane = 0;
    ordered_stack stack;
    start_at_root(&stack);
    for (const tree_leaf *leaf; (leaf = next_leaf(where->tree, &way, &stack, hit->fraction));) {
        for (int first = 0; first < leaf->face_count; first += LANES) {
            lanes fraction = lanes_of(0);
            unsigned left = ray_crossings(load_faces(leaf, first, &way.from), lanes3_of(*move), length, &fraction);
            for (left &= lanes_below(leaf->face_count, first); left;) {
                const int lane = take_lowest(&left);
                if (comes_first(hit, fraction[lane], where->part, leaf->face[first + lane])) {
                    hit->blocked = true;
                    hit->fraction = fraction[lane];
                    hit->contact.face = leaf->face[first + lane];
                    hit->contact.part = where->part;
                    struck = leaf;
                    struck_lane = first + lane;
                }
            }
        }
    }
    if (struck) {
        const rw_vec3 normal = face_normal(where, struck, struck_lane);
        hit->contact.point = v3_along(*origin, *move, hit->fraction);
        hit->contact.normal = v3_scale(normal, v3_dot(normal, *move) > 0 ? -1 : 1);
    }
}

#endif
