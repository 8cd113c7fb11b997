// Each face is cut wherever a face of another operand meets it. Every piece then lies wholly inside or outside each
// operand, or on it, and belongs to the result if the result is on one side of it and not on the other. That is asked
// of two points just off the piece, so faces that coincide need no rule of their own, beyond that the first one wins.
#include "combination.h"

// How far off a piece its two sides are tried, in tolerances: beyond any face that counts as being in its plane.
static const double PROBE_DISTANCE = 2.5;

static span push_near_operands(combination *job, rw_box bounds, span operands)
{
    const size_t first = job->live_operands.count;
    for (size_t i = 0; i < operands.count && spend(job, 1); i++) {
        const uint32_t which = job->live_operands.at[operands.first + i];
        if (boxes_touch(bounds, job->operands[which].bounds)) {
            job->has_failed |= !list_add(&job->live_operands, which);
        }
    }
    return (span){first, job->live_operands.count - first};
}

// With the points that are tried beside whatever is in it.
static rw_box probed(const combination *job, rw_box bounds)
{
    return box_grown(bounds, 2 * PROBE_DISTANCE * job->tolerance);
}

// What holds one side of a piece.
typedef struct {
    bool is_in_first;
    size_t holders;
} side;

static void add_holder(side *where, size_t which, bool is_held)
{
    where->is_in_first |= is_held && which == 0;
    where->holders += is_held ? 1 : 0;
}

static bool is_in_result(const combination *job, side where)
{
    if (job->operation == BOOLEAN_DIFFERENCE) {
        return where.is_in_first && where.holders == 1;
    }
    return job->operation == BOOLEAN_UNION ? where.holders > 0 : where.holders == job->count;
}

typedef enum { PIECE_DROPPED, PIECE_KEPT, PIECE_TURNED_OVER } verdict;

static verdict judge(combination *job, rw_vec3 centre, span operands)
{
    const rw_vec3 ahead = v3_along(centre, job->face->normal, PROBE_DISTANCE * job->tolerance);
    const rw_vec3 behind = v3_along(centre, job->face->normal, -PROBE_DISTANCE * job->tolerance);
    side front = {0};
    side back = {0};
    bool coincides = false;
    for (size_t k = 0; k < operands.count; k++) {
        const size_t i = job->live_operands.at[operands.first + k];
        const bool holds_front = holds(job, i, ahead);
        const bool holds_back = holds(job, i, behind);
        const bool is_cut_away = job->operation == BOOLEAN_DIFFERENCE && (i == 0 ? !holds_back : holds_back);
        const bool lies_on_it = holds_front != holds_back;
        if ((lies_on_it && i < job->owner) || (!lies_on_it && is_cut_away)) {
            return PIECE_DROPPED;
        }
        coincides |= lies_on_it;
        add_holder(&front, i, holds_front);
        add_holder(&back, i, holds_back);
    }
    // A face may be wound inside out, be a sheet, or lie between two lumps of its operand. The first operand is large,
    // and is asked only where faces coincide.
    const bool is_asked = coincides || (job->owner > 0 && job->operation == BOOLEAN_DIFFERENCE);
    const bool owns_front = is_asked && holds(job, job->owner, ahead);
    const bool owns_back = !is_asked || holds(job, job->owner, behind);
    if (job->operation == BOOLEAN_DIFFERENCE && owns_front == owns_back && (owns_front || job->owner == 0)) {
        return PIECE_DROPPED;
    }
    add_holder(coincides && owns_front && !owns_back ? &front : &back, job->owner, true);
    if (is_in_result(job, front) == is_in_result(job, back)) {
        return PIECE_DROPPED;
    }
    return is_in_result(job, back) ? PIECE_KEPT : PIECE_TURNED_OVER;
}

static void keep_if_on_result(combination *job, span piece, span operands)
{
    const rw_vec3 *corners = job->pieces.at + piece.first;
    rw_vec3 centre = corners[0];
    for (size_t i = 1; i < piece.count; i++) {
        centre = v3_along(centre, v3_sub(corners[i], corners[0]), 1 / (double)piece.count);
    }
    const verdict fate = judge(job, centre, operands);
    if (fate == PIECE_DROPPED) {
        return;
    }
    point_run run = job->face->run;
    run.first = (uint32_t)job->kept_points.count;
    run.count = (uint32_t)piece.count;
    // The sides of a hole are the colour of what it was cut from.
    if (job->operation == BOOLEAN_DIFFERENCE && job->owner > 0 && job->operands[0].faces.count > 0) {
        run.paint = job->operands[0].faces.at[0].run.paint;
    }
    job->has_failed |= !list_add(&job->kept, run);
    for (size_t i = 0; i < piece.count; i++) {
        job->has_failed |= !list_add(&job->kept_points, corners[fate == PIECE_KEPT ? i : piece.count - 1 - i]);
    }
}

// Zero within the tolerance.
static double height_of(const combination *job, const blade *plane, rw_vec3 point)
{
    const double height = v3_dot(plane->normal, v3_sub(point, plane->point));
    return fabs(height) <= job->tolerance ? 0 : height;
}

// Where a convex polygon meets a plane.
typedef struct {
    bool has_above, has_below;
    double from, to; // along the plane's line
    rw_box bounds;
} meeting;

static meeting meet(const combination *job, const rw_vec3 *corners, size_t count, const blade *plane)
{
    meeting found = {.from = HUGE_VAL, .to = -HUGE_VAL, .bounds = NO_BOX};
    double before = height_of(job, plane, corners[count - 1]);
    for (size_t i = 0, last = count - 1; i < count; last = i++) {
        const double height = height_of(job, plane, corners[i]);
        found.has_above |= height > 0;
        found.has_below |= height < 0;
        if (height == 0 || height * before < 0) {
            const rw_vec3 point =
                height == 0 ? corners[i] : v3_between(corners[last], corners[i], before / (before - height));
            found.from = lesser(found.from, v3_dot(point, plane->along));
            found.to = greater(found.to, v3_dot(point, plane->along));
            found.bounds = box_with(found.bounds, point);
        }
        before = height;
    }
    return found;
}

static bool cuts(const combination *job, span piece, const blade *edge)
{
    const meeting found = meet(job, job->pieces.at + piece.first, piece.count, edge);
    return found.has_above && found.has_below &&
           lesser(found.to, edge->to) - greater(found.from, edge->from) > job->tolerance / 2;
}

// Pushes the part of the piece that is on one side of the blade: above for a `sign` of 1, below for -1.
static span push_part(combination *job, span piece, const blade *edge, double sign)
{
    span part = {job->pieces.count, 0};
    for (size_t i = 0, last = piece.count - 1; i < piece.count; last = i++) {
        const rw_vec3 a = job->pieces.at[piece.first + last];
        const rw_vec3 b = job->pieces.at[piece.first + i];
        const double before = height_of(job, edge, a);
        const double height = height_of(job, edge, b);
        if (before * height < 0) {
            job->has_failed |= !list_add(&job->pieces, v3_between(a, b, before / (before - height)));
        }
        if (sign * height >= 0) {
            job->has_failed |= !list_add(&job->pieces, b);
        }
    }
    part.count = job->pieces.count - part.first;
    return part;
}

// Pushes those of the blades that are near the piece. The middle one goes last, to be used first: with openings in a
// row, that halves the row.
static span push_near_blades(combination *job, rw_box bounds, span blades)
{
    span near = {job->live_blades.count, 0};
    job->has_failed |= !list_reserve(&job->live_blades, blades.count);
    uint32_t *stack = job->live_blades.at;
    for (size_t i = 0; spend(job, 1) && i < blades.count; i++) {
        if (boxes_touch(bounds, job->blades.at[stack[blades.first + i]].bounds)) {
            stack[near.first + near.count++] = stack[blades.first + i];
        }
    }
    if (near.count > 0) {
        reverse_numbers(stack + near.first + near.count / 2, near.count - near.count / 2);
    }
    job->live_blades.count += near.count;
    return near;
}

// Only a union keeps anything that is outside the first operand.
static bool may_be_kept(const combination *job, rw_box bounds)
{
    return job->operation == BOOLEAN_UNION || boxes_touch(probed(job, bounds), job->operands[0].bounds);
}

static void cut_piece(combination *job, span piece, span blades, span operands, int depth)
{
    rw_box bounds = NO_BOX;
    for (size_t i = 0; i < piece.count; i++) {
        bounds = box_with(bounds, job->pieces.at[piece.first + i]);
    }
    if (!may_be_kept(job, bounds)) {
        return;
    }
    job->has_failed |= depth > MAX_CUT_DEPTH;
    span near = push_near_blades(job, bounds, blades);
    const span neighbours = push_near_operands(job, probed(job, bounds), operands);
    const blade *edge = NULL;
    while (!job->has_failed && !edge && near.count > 0) {
        const blade *next = &job->blades.at[job->live_blades.at[near.first + --near.count]];
        edge = cuts(job, piece, next) ? next : NULL;
    }
    for (int sign = -1; edge && sign <= 1; sign += 2) {
        const span part = push_part(job, piece, edge, sign);
        if (!job->has_failed) {
            cut_piece(job, part, near, neighbours, depth + 1);
        }
        job->pieces.count = part.first;
    }
    if (!edge && !job->has_failed && job->pieces.at) {
        keep_if_on_result(job, piece, neighbours);
    }
    job->live_blades.count = near.first;
    job->live_operands.count = neighbours.first;
}

static void add_blades(combination *job, const operand *other)
{
    const rw_box reach = box_grown(job->face->bounds, job->tolerance);
    if (!boxes_touch(reach, other->bounds) || !spend(job, other->faces.count)) {
        return;
    }
    for (const plane_face *face = other->faces.at; face < list_end(&other->faces); face++) {
        if (!boxes_touch(reach, face->bounds)) {
            continue;
        }
        const rw_vec3 *corners = other->corners.at + face->run.first;
        const blade own_plane = {job->pieces.at[0], job->face->normal,
                                 .along = v3_unit(v3_cross(job->face->normal, face->normal))};
        const meeting found = meet(job, corners, face->run.count, &own_plane);
        if ((found.has_above || found.has_below) && found.to > found.from && may_be_kept(job, found.bounds)) {
            const blade made = {corners[0], face->normal, own_plane.along,
                                found.from, found.to,     box_grown(found.bounds, 2 * job->tolerance)};
            job->has_failed |=
                !list_add(&job->live_blades, (uint32_t)job->blades.count) || !list_add(&job->blades, made);
        }
    }
}

static void cut_face(combination *job, span operands)
{
    const point_run *run = &job->face->run;
    job->blades.count = job->live_blades.count = job->pieces.count = 0;
    for (size_t i = 0; i < run->count; i++) {
        job->has_failed |= !list_add(&job->pieces, job->operands[job->owner].corners.at[run->first + i]);
    }
    for (size_t i = 0; spend(job, 1) && i < operands.count; i++) {
        add_blades(job, &job->operands[job->live_operands.at[operands.first + i]]);
    }
    if (!job->has_failed) {
        cut_piece(job, (span){0, run->count}, (span){0, job->blades.count}, operands, 0);
    }
}

void solid_combine(solid *made, boolean_operation operation, solid *operands, size_t count, double metre)
{
    combination job = {.operation = operation,
                       .operands = calloc(count, sizeof(operand)),
                       .count = count,
                       .metre = metre,
                       .tolerance = SAME_POINT * metre};
    job.has_failed = !job.operands;
    for (; !job.has_failed && job.owner < count; job.owner++) {
        solid *shape = &operands[job.owner];
        if (job.owner > 0) {
            close_films(&job, shape);
        }
        job.has_failed |= shape->is_spoilt || !operand_create(shape, job.tolerance, &job.operands[job.owner]);
    }
    for (job.owner = 0; !job.has_failed && job.owner < count; job.owner++) {
        const span neighbours = start_near_operands(&job, probed(&job, job.operands[job.owner].bounds), count);
        for (size_t i = 0; !job.has_failed && i < job.operands[job.owner].faces.count; i++) {
            job.face = &job.operands[job.owner].faces.at[i];
            cut_face(&job, neighbours);
        }
    }
    made->is_spoilt |= job.has_failed;
    if (!job.has_failed) {
        solid_add_mended(made, job.kept_points.at, job.kept_points.count, job.kept.at, job.kept.count,
                         2 * job.tolerance);
    }
    for (size_t i = 0; job.operands && i < count; i++) {
        operand_free(&job.operands[i]);
    }
    free(job.operands);
    free(job.blades.at);
    free(job.live_blades.at);
    free(job.live_operands.at);
    free(job.pieces.at);
    free(job.kept_points.at);
    free(job.kept.at);
}
