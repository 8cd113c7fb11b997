// The distance to a face is convex, so the plane that touches it at one pose is a safe limit for every other. Each
// round finds the touches at a guess, and the point nearest the target that their planes allow is the next guess.
// The first guess comes from the touches at the start, so sliding along a wall takes a single search.
#include "slide.h"
#include "ground.h"
#include "planes.h"

enum {
    MAX_HELD = 6,
    MAX_PLANES = MAX_TOUCHES + 1 + MAX_HELD,
    POLISHING_ROUNDS = 3, // after these, the first clear guess will do
    MAX_ROUNDS = 24,
};

// A guess within this share of the move from the next one is final.
static const double SETTLED_SHARE = 0.01;
// A move must gain this share of its length. As every move gains, none can undo the last: a body at rest is still.
static const double MIN_GAIN = 1e-6;
// Caps the gradient of an edge that the foot touches almost from the side.
static const double MIN_SUPPORT_UP = 0.1;
// A face that pushes sideways by less than this share is parallel to the ground, like a ceiling.
static const double MIN_HORIZONTAL_PUSH = 1e-6;

typedef struct {
    const body_measures *body;
    slide_style style;
    rw_vec3 target;
    // The touches that shaped the last guess. They are kept though it is clear of them, or the next would fall back in.
    int held_count;
    touch held[MAX_HELD];
    edge_verdicts *known;
} slide_search;

// The height that the base takes for a horizontal shift: `lift`, and `gradient` for each metre.
typedef struct {
    double lift;
    rw_vec3 gradient;
} ground_plane;

static bool knows_ground(slide_style style)
{
    return style == SLIDE_AIR || style == SLIDE_GROUND;
}

// Whether faces push only sideways.
static bool is_level(slide_style style)
{
    return style != SLIDE_FREE && style != SLIDE_PUSHED;
}

static bool has_face(const touch_set *set, const touch *t)
{
    for (int i = 0; i < set->count; i++) {
        if (set->at[i].face == t->face && set->at[i].part == t->part) {
            return true;
        }
    }
    return false;
}

static void aim_from(const body_measures *body, rw_vec3 base, touch *t)
{
    const rw_vec3 axis_point = v3(base.x, clamped(t->point.y, base.y, base.y + body->length), base.z);
    const rw_vec3 offset = v3_sub(axis_point, t->point);
    const double distance = v3_length(offset);
    if (distance > 0) {
        t->normal = v3_scale(offset, 1 / distance);
    }
    t->gap = distance - body->radius;
}

static int list_limits(slide_search *search, const pose *at, const touch *limits[MAX_PLANES])
{
    int count = 0;
    for (const touch *t = at->touches.at; t < at->touches.at + at->touches.count; t++) {
        if (t->gap < TOUCH_GAP && (!knows_ground(search->style) || t->role == ROLE_WALL)) {
            limits[count++] = t;
        }
    }
    for (touch *t = search->held; t < search->held + search->held_count; t++) {
        if (!has_face(&at->touches, t)) {
            aim_from(search->body, at->base, t);
            limits[count++] = t;
        }
    }
    return count;
}

// With the height tied to the ground, a face's plane becomes a line in plan. False for one that no shift can escape.
static bool flatten(ground_plane ground, plane *limit)
{
    const rw_vec3 normal = v3_along(v3_horizontal(limit->normal), ground.gradient, limit->normal.y);
    const double offset = limit->offset - limit->normal.y * ground.lift;
    const double length = v3_length(normal);
    if (length < MIN_HORIZONTAL_PUSH) {
        *limit = (plane){v3(0, 0, 0), -1};
        return offset <= CLEAR_SLACK;
    }
    *limit = (plane){v3_scale(normal, 1 / length), offset / length};
    return true;
}

static bool solve(slide_search *search, const pose *at, ground_plane ground, double slack, rw_vec3 *shift)
{
    const touch *limits[MAX_PLANES];
    const int count = list_limits(search, at, limits);
    *shift = v3_sub(search->target, at->base);
    if (is_level(search->style)) {
        shift->y = 0;
    }
    if (count < 1) {
        search->held_count = 0;
        return true;
    }
    plane planes[MAX_PLANES];
    for (int i = 0; i < count; i++) {
        // A gap within the slack is left alone, or two faces that both just touch could leave no way.
        planes[i] = (plane){limits[i]->normal, within(limits[i]->gap, -slack, 0) ? 0 : -limits[i]->gap};
        if (is_level(search->style) && !flatten(ground, &planes[i])) {
            return false;
        }
    }
    if (!rw_nearest_allowed(planes, count, *shift, shift)) {
        return false;
    }
    touch held[MAX_HELD];
    int held_count = 0;
    for (int i = 0; i < count && held_count < MAX_HELD; i++) {
        if (v3_dot(planes[i].normal, *shift) < planes[i].offset + SHAPING_DISTANCE) {
            held[held_count++] = *limits[i];
        }
    }
    for (int i = 0; i < held_count; i++) {
        search->held[i] = held[i];
    }
    search->held_count = held_count;
    return true;
}

static bool next_guess(slide_search *search, const pose *at, bool first, rw_vec3 *guess)
{
    const touch *support = knows_ground(search->style) && at->support >= 0 ? &at->touches.at[at->support] : NULL;
    const bool on_tread = support && support->role == ROLE_TREAD;
    if (on_tread && !first && support->gap < -CLEAR_SLACK) {
        // Up onto the step before anything else: down here its riser looks like a wall.
        *guess = v3(at->base.x, support->rest, at->base.z);
        return true;
    }
    ground_plane ground = {0};
    if (support && !(on_tread && first)) {
        ground.lift = support->rest - at->base.y;
        ground.gradient = v3_scale(v3_horizontal(support->normal), -1 / greater(support->normal.y, MIN_SUPPORT_UP));
    }
    rw_vec3 shift;
    // However deep the start is in its gap, staying there is allowed, so that nothing but a face in the way can block.
    if (!solve(search, at, ground, first ? RW_CONTACT_GAP : CLEAR_SLACK, &shift)) {
        return false;
    }
    *guess = v3_add(at->base, shift);
    if (knows_ground(search->style)) {
        guess->y += ground.lift + v3_dot(ground.gradient, shift);
        if (on_tread) {
            const double above_edge = support->point.y + search->body->radius;
            guess->y = lesser(guess->y, greater(at->base.y, above_edge));
        }
        if (search->style == SLIDE_AIR) {
            guess->y = greater(guess->y, search->target.y);
        }
    }
    return true;
}

static void gather_touches(const slide_search *search, slide_style style, const pose *from, pose *at)
{
    body_touches(search->body, at->base, style == SLIDE_GROUND || style == SLIDE_PUSHED ? GROUND_DEPTH : 0,
                 &at->touches);
    if (knows_ground(style)) {
        rw_assign_known_roles(search->body, from, search->known, at);
    }
}

static bool refine(slide_search *search, const pose *from, rw_vec3 guess, double tolerance, pose *to)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        to->base = guess;
        gather_touches(search, search->style, from, to);
        const bool clear = to->touches.deepest >= -CLEAR_SLACK;
        if (clear && round >= POLISHING_ROUNDS) {
            return true;
        }
        if (!next_guess(search, to, false, &guess)) {
            return clear;
        }
        if (clear && v3_square(v3_sub(guess, to->base)) <= tolerance * tolerance) {
            return true;
        }
    }
    return false;
}

static bool gains(const pose *from, rw_vec3 base, rw_vec3 move)
{
    return v3_dot(v3_sub(base, from->base), move) > MIN_GAIN * v3_square(move);
}

// Within a stride, the two clear ends are the proof. Ground may lift the body further than that, and then a thinner
// body, which clears the step's edge, must get there by a sweep.
static bool is_unobstructed(const body_measures *body, slide_style style, rw_vec3 from, rw_vec3 to)
{
    const rw_vec3 shift = v3_sub(to, from);
    if (v3_square(style == SLIDE_FREE ? shift : v3_horizontal(shift)) > body->stride * body->stride) {
        return false;
    }
    return fabs(shift.y) < body->radius ||
           !shape_sweep(body, (shape){from, body->length, body->radius / 2}, shift).blocked;
}

// In the air, an edge may lift the body only to where it bears it. Otherwise it would drop back, and be lifted again.
static bool is_lifted_in_vain(slide_style style, const pose *from, const pose *to)
{
    return style == SLIDE_AIR && to->support < 0 && to->base.y > from->base.y + CLEAR_SLACK;
}

static slide_result try_slide(slide_search *search, slide_style style, const pose *from, rw_vec3 move, pose *to)
{
    search->style = style;
    search->target = v3_add(from->base, move);
    search->held_count = 0;
    rw_vec3 guess = search->target;
    if (next_guess(search, from, true, &guess) && !gains(from, guess, move)) {
        return SLIDE_BLOCKED;
    }
    if (!refine(search, from, guess, SETTLED_SHARE * v3_length(move), to) ||
        !is_unobstructed(search->body, style, from->base, to->base) || is_lifted_in_vain(style, from, to)) {
        return SLIDE_FAILED;
    }
    return gains(from, to->base, move) ? SLIDE_MOVED : SLIDE_BLOCKED;
}

// Goes as far as the touches at the start and then an exact sweep allow. What stops it shapes the next move.
static slide_result sweep_ahead(slide_search *search, const pose *from, rw_vec3 move, pose *to)
{
    search->held_count = 0;
    rw_vec3 guess = from->base;
    next_guess(search, from, true, &guess);
    const rw_vec3 shift = v3_sub(guess, from->base);
    to->base = v3_along(from->base, shift, body_sweep(search->body, from->base, shift).fraction);
    gather_touches(search, search->style, from, to);
    return to->touches.deepest >= -2 * CLEAR_SLACK && gains(from, to->base, move) ? SLIDE_MOVED : SLIDE_FAILED;
}

slide_result rw_slide(const body_measures *body, slide_style style, const pose *from, rw_vec3 move, pose *to)
{
    edge_verdicts known;
    known.count = 0;
    slide_search search;
    search.body = body;
    search.known = &known;
    slide_result result = try_slide(&search, style, from, move, to);
    if (result != SLIDE_FAILED) {
        return result;
    }
    // Either the ground lifts the body into something overhead, or the target lies too deep among faces for their
    // planes to lead out. Keeping the height mends the first, and a sweep the second.
    if (knows_ground(style)) {
        result = try_slide(&search, SLIDE_RIGID, from, move, to);
    }
    if (result == SLIDE_FAILED) {
        result = sweep_ahead(&search, from, move, to);
    }
    if (result == SLIDE_MOVED && knows_ground(style)) {
        gather_touches(&search, style, from, to);
    }
    return result;
}

bool rw_push_out(const body_measures *body, rw_vec3 base, pose *to)
{
    slide_search search = {.body = body, .style = SLIDE_PUSHED, .target = base};
    return refine(&search, NULL, base, CLEAR_SLACK, to);
}
