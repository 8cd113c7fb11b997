// The search along a move for a body. Part of search.c.
#ifndef COLLISION_MESH_SEARCH_SWEEPS_H
#define COLLISION_MESH_SEARCH_SWEEPS_H

#include "face_tests.h"
#include "passage.h"

typedef struct {
    const placed_tree *where;
    const shape *body;
    rw_vec3 move;
    double allowed;
    rw_hit *hit;
    // On each axis: 1 or -1; how far the body reaches that way from its base; and shares of the move to a metre.
    rw_vec3 way, ahead, pace;
} sweep_search;

// The distance to a face is convex along the move, so its tangent never overshoots: step along the tangent to a skin's
// depth, and repeat. A face stops the body if that depth is reached, and does so where the radius was.
LANES_INLINE void sweep_faces(const sweep_search *search, face_lanes faces, const uint32_t numbers[LANES],
                              unsigned open, lanes guess)
{
    const shape *body = search->body;
    rw_hit *hit = search->hit;
    const lanes3 move = lanes3_of(search->move);
    const lanes radius = lanes_of(body->radius);
    // Closing this fast on a face that it touches, the body is sure to reach the skin's depth even round an edge.
    const lanes head_on = lanes_of(8 * SWEEP_SKIN * body->radius * v3_square(search->move));
    lanes touches_at = guess;
    lanes stop = radius;
    for (int round = 0; open; round++) {
        const approach near = face_approach(faces_from(faces, lanes3_scale(move, guess)), lanes_of(body->length), open);
        const lanes distance = lanes_sqrt(near.square);
        if (round == 0) {
            stop = lanes_min(distance, radius) - SWEEP_SKIN;
        }
        const lanes closing = lanes_of(0) - lanes3_dot(near.offset, move);
        const lanes share_per_metre = distance / closing;
        const lanes next_guess = guess + (distance - stop) * share_per_metre;
        const lane_mask nears = lanes_less(lanes_of(0), closing) & lanes_at_most(next_guess, lanes_of(1));
        touches_at = lanes_max(touches_at, lanes_select(lanes_less(lanes_of(0), closing),
                                                        guess + (distance - radius) * share_per_metre, touches_at));

        const unsigned inside = round == 0 ? lanes_bits(lanes_less(distance, radius - search->allowed)) : 0;
        const lane_mask is_sure =
            nears & lanes_less(distance, radius + SWEEP_SKIN) & lanes_less(head_on, closing * closing);
        unsigned arrived = inside | lanes_bits(is_sure | lanes_less(distance, stop + SWEEP_SKIN / 2));
        arrived = round < MAX_SWEEP_ROUNDS ? arrived & open : open;
        open &= ~arrived;
        while (arrived) {
            const int lane = take_lowest(&arrived);
            const bool is_inside = inside >> lane & 1;
            if (outranks(hit, is_inside, touches_at[lane], search->where->part, numbers[lane])) {
                const rw_vec3 base = v3_along(body->base, search->move, guess[lane]);
                const touch t = touch_in_lane(&near, distance, lane, base, body->radius);
                *hit = (rw_hit){true,
                                is_inside,
                                is_inside ? 0 : touches_at[lane],
                                {t.point, t.normal, numbers[lane], search->where->part}};
            }
        }
        guess = next_guess;
        open &= lanes_bits(nears & lanes_at_most(touches_at, lanes_of(hit->fraction)));
    }
}

// Without a branch on the way of the move, which no processor can foresee.
LANES_INLINE lanes entry_along(lanes a, lanes b, lanes c, double way, double ahead, double pace)
{
    return (lanes_min(a * way, lanes_min(b * way, c * way)) - ahead) * pace;
}

// Each face is taken up where the body enters its box.
static void sweep_block(const sweep_search *search, const face_block *block, const lane_choice *chosen,
                        const tree_leaf *leaf)
{
    const face_lanes f = chosen_faces(block, chosen, search->where, search->body->base);
    const rw_vec3 way = search->way;
    const rw_vec3 ahead = search->ahead;
    const rw_vec3 pace = search->pace;
    const lanes entry = lanes_max(lanes_max(entry_along(f.a.x, f.b.x, f.c.x, way.x, ahead.x, pace.x),
                                            entry_along(f.a.y, f.b.y, f.c.y, way.y, ahead.y, pace.y)),
                                  lanes_max(entry_along(f.a.z, f.b.z, f.c.z, way.z, ahead.z, pace.z), lanes_of(0)));
    uint32_t numbers[LANES];
    for (int i = 0; i < LANES; i++) {
        numbers[i] = leaf->face[chosen->face[i]];
    }
    sweep_faces(search, f, numbers, chosen->real & lanes_bits(lanes_at_most(entry, lanes_of(search->hit->fraction))),
                entry);
}

// To when the body is also level with each face along this axis.
LANES_INLINE span narrowed(span inside, floats3 axis, face_floats faces, const round_box *body, floats3 move)
{
    const overlap level = overlap_along(axis, faces, body);
    const floats pace = 1 / floats3_dot(axis, move);
    const floats least = level.least * pace;
    const floats most = level.most * pace;
    return (span){floats_max(floats_min(least, most), inside.entry), floats_min(floats_max(least, most), inside.exit)};
}

// From the body's axis to a face's middle, a share of the way along the move. It tells most about small faces.
LANES_INLINE floats3 towards(face_floats f, const round_box *body, floats3 move, floats share)
{
    const floats3 middle = floats3_scale(floats3_add(f.a, floats3_add(f.b, f.c)), floats_of(1 / 3.0f));
    const floats3 offset = floats3_sub(middle, floats3_add(body->centre, floats3_scale(move, share)));
    return floats3_sub(offset, floats3_max(floats3_min(offset, body->half), floats3_scale(body->half, floats_of(-1))));
}

typedef struct {
    passage way;
    round_box start;
    round_box swept; // over what is left of the move
    floats3 move;
    float limit;
} sweep_flags;

LANES_INLINE void shorten(sweep_flags *self, double limit)
{
    self->limit = (float)limit;
    const floats3 half = floats3_scale(self->move, floats_of(self->limit / 2));
    const floats3 size = floats3_abs(half);
    self->swept = (round_box){
        floats3_add(self->start.centre, half),
        floats3_add(self->start.half, floats3_scale(size, floats_of((float)(1 + FLOAT_ROUNDING)))), self->start.radius};
}

// Returns a bit for each face that may be met, and sets the soonest that each can be.
LANES_INLINE unsigned flag_along(const sweep_flags *self, face_floats faces, float *entries)
{
    const box_floats box = face_extents(faces);
    const floats3 way = self->way.inverse_move;
    const floats3 front = {floats_by_sign(way.x, box.min.x, box.max.x), floats_by_sign(way.y, box.min.y, box.max.y),
                           floats_by_sign(way.z, box.min.z, box.max.z)};
    const floats3 rear = {floats_by_sign(way.x, box.max.x, box.min.x), floats_by_sign(way.y, box.max.y, box.min.y),
                          floats_by_sign(way.z, box.max.z, box.min.z)};
    span inside = span_between(&self->way, front, rear, floats_of(self->limit));
    const unsigned flags = flagged(box, &self->swept) & ~floats_less(inside.exit, inside.entry);
    if (flags == 0) {
        return 0;
    }
    inside = narrowed(inside, face_normals(faces), faces, &self->start, self->move);
    if (flags & ~floats_less(inside.exit, inside.entry)) {
        inside = narrowed(inside, towards(faces, &self->start, self->move, floats_min(inside.entry, inside.exit)),
                          faces, &self->start, self->move);
    }
    floats_store(entries, inside.entry);
    return flags & ~floats_less(inside.exit, inside.entry);
}

static void find_sweep_hit(const placed_tree *where, const shape *body, const rw_vec3 *move, double allowed,
                           rw_hit *hit)
{
    const double r = body->radius;
    const rw_vec3 way = v3_signs(*move);
    const rw_vec3 size = v3_max(v3_abs(*move), v3(1e-30, 1e-30, 1e-30));
    const sweep_search search = {where,
                                 body,
                                 *move,
                                 allowed,
                                 hit,
                                 way,
                                 v3(r, r + body->length * (1 + way.y) / 2, r),
                                 v3(1 / size.x, 1 / size.y, 1 / size.z)};
    const probe sought = probe_of(where, body, 0, *move);
    sweep_flags flagging = {
        .way = passage_of(&sought), .start = round_box_of(&sought), .move = floats3_of(sought.move)};
    shorten(&flagging, hit->fraction);
    ordered_stack stack;
    start_at_root(&stack);
    for (const tree_leaf *leaf;
         (leaf = next_leaf(where->tree, &flagging.way, &flagging.swept, &stack, flagging.limit));) {
        face_block block;
        float entries[TREE_WIDTH] = {0};
        unsigned flags = 0;
        for (int first = 0; first < TREE_WIDTH; first += FLOATS) {
            unpack_leaf(leaf, first, &block);
            flags |= flag_along(&flagging, load_faces(&block, first), entries + first) << first;
        }
        for (flags &= first_bits(leaf->face_count); flags;) {
            const lane_choice chosen = choose_lanes(&flags);
            sweep_block(&search, &block, &chosen, leaf);
            shorten(&flagging, hit->fraction);
            for (int first = 0; first < TREE_WIDTH; first += FLOATS) {
                flags &= ~(floats_less(floats_of(flagging.limit), floats_load(entries + first)) << first);
            }
        }
    }
}

#endif
