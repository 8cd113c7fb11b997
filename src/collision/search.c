#include "search.h"
#include "face_tests.h"

#ifndef SEARCH_PATH
#define SEARCH_PATH rw_search_portable
#endif

// Newton's method halves the error of a grazing sweep each round, and does far better on any other.
enum { MAX_SWEEP_ROUNDS = 64 };

LANES_INLINE int take_lowest(unsigned *bits)
{
    const int lowest = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lowest;
}

// The lanes that hold faces of their own, not a short leaf's repeats.
LANES_INLINE unsigned real_faces(const tree_leaf *leaf, int first)
{
    return ((1u << leaf->face_count) - 1) >> first;
}

LANES_INLINE touch touch_in_lane(const approach *near, lanes distance, int lane, rw_vec3 base, double radius)
{
    const rw_vec3 offset = v3(near->offset.x[lane], near->offset.y[lane], near->offset.z[lane]);
    return (touch){.point = v3_sub(v3_raised(base, near->height[lane]), offset),
                   // A face that cuts the axis has no side to push from.
                   .normal = distance[lane] > 1e-12 ? v3_scale(offset, 1 / distance[lane]) : v3(0, 1, 0),
                   .gap = distance[lane] - radius};
}

typedef struct {
    const shape *body;
    ground_search ground;
    touch_set *found;
    touch below;
    double drop; // to `below`; negative when it is sunk into
} touch_search;

LANES_INLINE void touch_faces(touch_search *search, const tree_leaf *leaf, int first, lanes3 base, lanes reach_square)
{
    const shape *body = search->body;
    const lanes length = lanes_of(body->length);
    const face_lanes faces = load_faces(leaf, first, base);
    if (!flagged(face_bounds(faces), length, reach_square)) {
        return;
    }
    const approach near = face_approach(faces, length);
    const unsigned in_reach = lanes_bits(lanes_at_most(near.square, reach_square)) & real_faces(leaf, first);
    if (!in_reach) {
        return;
    }
    const lanes distance = lanes_sqrt(near.square);
    const lanes gap = distance - body->radius;
    const unsigned touching = lanes_bits(lanes_less(gap, lanes_of(search->found->admitted)));
    const unsigned ground = lanes_bits(lanes_less(distance * search->ground.min_up, near.offset.y));
    const lanes drop = gap * distance / near.offset.y;
    const unsigned higher = ground & lanes_bits(lanes_less(drop, lanes_of(search->drop)));
    for (unsigned left = in_reach & (touching | higher); left;) {
        const int lane = take_lowest(&left);
        const bool is_touch = gap[lane] < search->found->admitted;
        const bool is_ground = (ground >> lane & 1) && drop[lane] < search->drop;
        if (!is_touch && !is_ground) {
            continue;
        }
        touch t = touch_in_lane(&near, distance, lane, body->base, body->radius);
        t.leaf = leaf;
        t.lane = first + lane;
        if (is_touch) {
            touches_add(search->found, &t);
        }
        if (is_ground) {
            search->below = t;
            search->drop = drop[lane];
        }
    }
}

static void find_touches(const face_tree *tree, const shape *body, ground_search ground, touch_set *found)
{
    touch_search search;
    search.body = body;
    search.ground = ground;
    search.found = found;
    search.drop = HUGE_VAL;
    touches_clear(found);
    const lanes3 base = lanes3_of(body->base);
    const double reach = body->radius + greater(ground.depth, TOUCH_GAP);
    const lanes reach_square = lanes_of(reach * reach);

    uint32_t stack[TREE_STACK];
    int size = 0;
    stack[size++] = 0;
    while (size > 0) {
        const tree_node *node = &tree->nodes[stack[--size]];
        unsigned children = 0;
        for (int first = 0; first < TREE_WIDTH; first += LANES) {
            children |= flagged(load_boxes(node, first, base), lanes_of(body->length), reach_square) << first;
        }
        while (children) {
            const uint32_t child = node->child[take_lowest(&children)];
            if (!(child & TREE_LEAF)) {
                stack[size++] = child;
                continue;
            }
            const tree_leaf *leaf = tree_leaf_at(tree, child);
            for (int first = 0; first < leaf->face_count; first += LANES) {
                touch_faces(&search, leaf, first, base, reach_square);
            }
        }
    }
    if (search.drop < HUGE_VAL && search.below.gap >= found->admitted) {
        found->at[found->count++] = search.below;
    }
}

// A body on its way along a move: the flags of each axis come on for a span of the move, and a box is entered
// when all three are.
typedef struct {
    lanes3 base, inverse_move;
    lanes3 ahead, behind; // how far the body reaches from its base, with and against the move
    bool backward[3];
} passage;

LANES_INLINE passage passage_of(const shape *body, rw_vec3 move, double margin)
{
    const double r = body->radius + margin;
    const bool x = move.x < 0;
    const bool y = move.y < 0;
    const bool z = move.z < 0;
    const rw_vec3 inverse = v3((x ? -1 : 1) / greater(fabs(move.x), 1e-30), (y ? -1 : 1) / greater(fabs(move.y), 1e-30),
                               (z ? -1 : 1) / greater(fabs(move.z), 1e-30));
    return (passage){lanes3_of(body->base),
                     lanes3_of(inverse),
                     lanes3_of(v3(x ? -r : r, y ? -r : r + body->length, z ? -r : r)),
                     lanes3_of(v3(x ? r : -r, y ? r + body->length : -r, z ? r : -r)),
                     {x, y, z}};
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
    return lanes_bits(lanes_at_most(*entry, exit));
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
            for (unsigned left = entered(way, load_boxes(node, first, way->base), limit, &entry); left;) {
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

// Ties go to the lower face number, so the answer does not depend on how many faces are tested at once.
LANES_INLINE bool comes_first(const rw_hit *hit, double fraction, uint32_t face)
{
    return fraction < hit->fraction || (fraction == hit->fraction && (!hit->blocked || face < hit->contact.face));
}

typedef struct {
    const shape *body;
    rw_vec3 move;
    double allowed;
    rw_hit *hit;
} sweep_search;

// The distance to a face is convex along the move, so its tangent never overshoots: step to where the tangent meets
// the radius, and repeat.
LANES_INLINE void sweep_faces(const sweep_search *search, face_lanes faces, const uint32_t *numbers, unsigned open)
{
    const shape *body = search->body;
    rw_hit *hit = search->hit;
    const lanes3 move = lanes3_of(search->move);
    lanes fraction = lanes_of(0);
    lanes stop = fraction;
    for (int round = 0; open; round++) {
        const approach near = face_approach(faces_from(faces, lanes3_scale(move, fraction)), lanes_of(body->length));
        const lanes distance = lanes_sqrt(near.square);
        unsigned arrived = open;
        if (round == 0) {
            stop = lanes_min(distance, lanes_of(body->radius)) - SWEEP_SKIN;
            arrived &= lanes_bits(lanes_less(distance, lanes_of(body->radius - search->allowed)));
        } else if (round < MAX_SWEEP_ROUNDS) {
            arrived &= lanes_bits(lanes_less(distance, stop + SWEEP_SKIN / 2));
        }
        open &= ~arrived;
        // A face that was touched from the start gives no ground, or sweep after sweep would creep into it.
        const lane_mask touched = lanes_less(stop, lanes_of(body->radius - SWEEP_SKIN));
        while (arrived) {
            const int lane = take_lowest(&arrived);
            const double free = lanes_bits(touched) >> lane & 1 ? 0 : fraction[lane];
            if (comes_first(hit, free, numbers[lane])) {
                const rw_vec3 base = v3_along(body->base, search->move, fraction[lane]);
                const touch t = touch_in_lane(&near, distance, lane, base, body->radius);
                *hit = (rw_hit){true, round == 0, free, {t.point, t.normal, numbers[lane]}};
            }
        }
        const lanes closing = lanes_of(0) - lanes3_dot(near.offset, move);
        fraction += (distance - stop) * distance / closing;
        const lanes limit = lanes_select(touched, lanes_of(1), lanes_of(hit->fraction));
        open &= lanes_bits(lanes_less(lanes_of(0), closing) & lanes_at_most(fraction, limit));
    }
}

static void find_sweep_hit(const face_tree *tree, const shape *body, const rw_vec3 *move, double allowed, rw_hit *hit)
{
    *hit = (rw_hit){.fraction = 1};
    const sweep_search search = {body, *move, allowed, hit};
    const passage way = passage_of(body, *move, 0);
    ordered_stack stack;
    start_at_root(&stack);
    for (const tree_leaf *leaf; (leaf = next_leaf(tree, &way, &stack, hit->fraction));) {
        for (int first = 0; first < leaf->face_count; first += LANES) {
            const face_lanes faces = load_faces(leaf, first, way.base);
            lanes entry;
            const unsigned open = entered(&way, face_bounds(faces), hit->fraction, &entry) & real_faces(leaf, first);
            sweep_faces(&search, faces, leaf->face + first, open);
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

static void find_ray_hit(const face_tree *tree, const rw_vec3 *origin, const rw_vec3 *move, rw_hit *hit)
{
    *hit = (rw_hit){.fraction = 1};
    const passage way = passage_of(&(shape){.base = *origin}, *move, SWEEP_SKIN);
    const double length = v3_length(*move);
    touch struck = {0};
    ordered_stack stack;
    start_at_root(&stack);
    for (const tree_leaf *leaf; (leaf = next_leaf(tree, &way, &stack, hit->fraction));) {
        for (int first = 0; first < leaf->face_count; first += LANES) {
            lanes fraction = lanes_of(0);
            unsigned left = ray_crossings(load_faces(leaf, first, way.base), lanes3_of(*move), length, &fraction);
            for (left &= real_faces(leaf, first); left;) {
                const int lane = take_lowest(&left);
                if (comes_first(hit, fraction[lane], leaf->face[first + lane])) {
                    hit->blocked = true;
                    hit->fraction = fraction[lane];
                    hit->contact.face = leaf->face[first + lane];
                    struck.leaf = leaf;
                    struck.lane = first + lane;
                }
            }
        }
    }
    if (struck.leaf) {
        const rw_vec3 normal = touch_face_normal(&struck);
        hit->contact.point = v3_along(*origin, *move, hit->fraction);
        hit->contact.normal = v3_scale(normal, v3_dot(normal, *move) > 0 ? -1 : 1);
    }
}

const search_path SEARCH_PATH = {find_touches, find_sweep_hit, find_ray_hit};
