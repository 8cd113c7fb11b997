#include "path.h"

enum { MAX_POINTS = 200000 };

// In metres. Ends this near were meant to meet.
static const double JOINT_GAP = 2e-4;

void path_add(path *self, rw_vec3 point, bool is_smooth)
{
    if (self->points.count > 0) {
        const rw_vec3 last = list_last(&self->points)->at;
        static const double ROUNDING = 1e-13; // of a coordinate
        if (v3_distance(last, point) <= ROUNDING * v3_length(point)) {
            return;
        }
    }
    self->is_spoilt = self->is_spoilt || self->points.count >= MAX_POINTS || !v3_within(point, 1e30) ||
                      !list_add(&self->points, (path_point){point, is_smooth});
}

size_t arc_pieces(fineness fine, double radius, double radians)
{
    // To a full circle. With 24 a disc keeps 99% of its area; a bar under a hand's width looks round with fewer.
    enum { THIN_PIECES = 16, LEAST_PIECES = 24, MOST_PIECES = 1024 };
    static const double THIN_RADIUS = 0.04;
    const double metres = radius / fine.metre;
    const double by_error = PI / sqrt(2 * CURVE_ERROR / metres);
    // In fours, so that a circle reaches its full width on both axes.
    const double pieces =
        4 * ceil(clamped(by_error, metres < THIN_RADIUS ? THIN_PIECES : LEAST_PIECES, MOST_PIECES) / 4);
    const double step = fine.fixed_step > 0 ? fine.fixed_step : 2 * PI / pieces;
    return (size_t)clamped(ceil(fabs(radians) / step - 1e-6), 2, MOST_PIECES);
}

static rw_vec3 point_on_arc(const transform *frame, double angle)
{
    return transform_point(frame, v3(cosine_of(angle), sine_of(angle), 0));
}

static void add_inside_of_arc(path *self, const transform *frame, double from, double to, fineness fine)
{
    const size_t pieces = arc_pieces(fine, greater(v3_length(frame->x), v3_length(frame->y)), to - from);
    for (size_t i = 1; i < pieces; i++) {
        path_add(self, point_on_arc(frame, from + (to - from) * (double)i / (double)pieces), true);
    }
}

void path_add_arc(path *self, const transform *frame, double from, double to, fineness fine)
{
    path_add(self, point_on_arc(frame, from), false);
    add_inside_of_arc(self, frame, from, to, fine);
    path_add(self, point_on_arc(frame, to), false);
}

// From `start` to `end`, anticlockwise round `axis`. The ends are kept exactly.
static void add_circular_arc(path *self, rw_vec3 centre, rw_vec3 axis, rw_vec3 start, rw_vec3 end, fineness fine)
{
    const rw_vec3 x = v3_sub(start, centre);
    const transform frame = {x, v3_cross(v3_unit(axis), x), axis, centre};
    const double angle = angle_of(v3_dot(v3_sub(end, centre), frame.y), v3_dot(v3_sub(end, centre), frame.x));
    path_add(self, start, false);
    add_inside_of_arc(self, &frame, 0, angle > 0 ? angle : angle + 2 * PI, fine);
    path_add(self, end, false);
}

void path_add_arc_through(path *self, rw_vec3 start, rw_vec3 middle, rw_vec3 end, fineness fine)
{
    static const double STRAIGHT = 1e-14; // the square of a sine
    const rw_vec3 a = v3_sub(middle, start);
    const rw_vec3 b = v3_sub(end, start);
    const rw_vec3 axis = v3_cross(a, b);
    if (v3_square(axis) <= STRAIGHT * v3_square(a) * v3_square(b)) {
        path_add(self, start, false);
        path_add(self, middle, false);
        path_add(self, end, false);
        return;
    }
    const rw_vec3 reach = v3_cross(v3_sub(v3_scale(b, v3_square(a)), v3_scale(a, v3_square(b))), axis);
    add_circular_arc(self, v3_along(start, reach, 0.5 / v3_square(axis)), axis, start, end, fine);
}

void path_add_fillet(path *self, rw_vec3 before, rw_vec3 corner, rw_vec3 after, double radius, fineness fine)
{
    static const double LEAST_TURN = 1e-6; // a sine
    const rw_vec3 back = v3_unit(v3_sub(before, corner));
    const rw_vec3 on = v3_unit(v3_sub(after, corner));
    const rw_vec3 axis = v3_cross(on, back);
    if (!(radius > 0) || v3_length(axis) < LEAST_TURN) {
        path_add(self, corner, false);
        return;
    }
    // A radius too large for the lines shrinks to fit what is left of them.
    const rw_vec3 last = self->points.count > 0 ? list_last(&self->points)->at : before;
    const double cosine = v3_dot(back, on);
    const double most = lesser(v3_distance(last, corner), v3_distance(after, corner));
    const double reach = lesser(radius * (1 + cosine) / v3_length(axis), most);
    if (reach < JOINT_GAP * fine.metre / 10) {
        path_add(self, corner, false);
        return;
    }
    const rw_vec3 start = v3_along(corner, back, reach);
    const bool starts_at_last = v3_distance(start, last) < 1e-9 * most;
    add_circular_arc(self, v3_along(corner, v3_add(back, on), reach / (1 + cosine)), axis,
                     starts_at_last ? last : start, v3_along(corner, on, reach), fine);
}

void path_append(path *self, const path *other, fineness fine)
{
    self->is_spoilt |= other->is_spoilt;
    for (size_t i = 0; i < other->points.count; i++) {
        const path_point *next = &other->points.at[i];
        if (i > 0 || self->points.count == 0 ||
            v3_distance(list_last(&self->points)->at, next->at) > CURVE_ERROR * fine.metre) {
            path_add(self, next->at, next->is_smooth);
        }
    }
}

double path_locate(const path *self, rw_vec3 point)
{
    double place = 0;
    double least = HUGE_VAL;
    for (size_t i = 0; i + 1 < self->points.count; i++) {
        const rw_vec3 a = self->points.at[i].at;
        const rw_vec3 b = self->points.at[i + 1].at;
        const double share = segment_share(a, b, point);
        const double distance = v3_distance(v3_between(a, b, share), point);
        if (distance < least) {
            least = distance;
            place = (double)i + share;
        }
    }
    return place;
}

static rw_vec3 point_at(const path *self, double place)
{
    const size_t i = (size_t)clamped(floor(place), 0, (double)self->points.count - 2);
    return v3_between(self->points.at[i].at, self->points.at[i + 1].at, place - (double)i);
}

void path_add_part(path *self, const path *whole, double from, double to, fineness fine)
{
    // A point within this share of a piece from an end would only make a sliver.
    static const double CROWDED = 0.02;
    self->is_spoilt |= whole->is_spoilt || whole->points.count < 2;
    if (self->is_spoilt) {
        return;
    }
    const size_t pieces = whole->points.count - 1;
    from = clamped(from, 0, (double)pieces);
    to = clamped(to, 0, (double)pieces);
    const bool goes_round = to <= from + 1e-6 && path_is_closed(whole, fine);
    const double end = goes_round ? to + (double)pieces : to;
    path_add(self, point_at(whole, from), false);
    for (size_t i = (size_t)from + 1; (double)i < end; i++) {
        const path_point *next = &whole->points.at[i % pieces];
        const double margin = next->is_smooth ? CROWDED : 1e-6;
        if ((double)i > from + margin && (double)i < end - margin) {
            path_add(self, next->at, next->is_smooth);
        }
    }
    path_add(self, point_at(whole, to), false);
}

bool path_is_closed(const path *self, fineness fine)
{
    return self->points.count > 3 &&
           v3_distance(self->points.at[0].at, list_last(&self->points)->at) <= JOINT_GAP * fine.metre;
}

void path_reverse(path *self)
{
    for (size_t i = 0, count = self->points.count; i < count / 2; i++) {
        const path_point first = self->points.at[i];
        self->points.at[i] = self->points.at[count - 1 - i];
        self->points.at[count - 1 - i] = first;
    }
}

void path_move(path *self, const transform *move)
{
    for (size_t i = 0; i < self->points.count; i++) {
        self->points.at[i].at = transform_point(move, self->points.at[i].at);
    }
}

static rw_vec3 chord(const path *self, size_t from)
{
    return v3_unit(v3_sub(self->points.at[from + 1].at, self->points.at[from].at));
}

static bool is_within_curve(const path *self, size_t point)
{
    return self->points.at[point].is_smooth && point > 0 && point + 1 < self->points.count;
}

// At one end of a piece. Within a curve it is halfway between two chords. At a curve's end it is as far to one side of
// the chord as the tangent at the chord's other end is to the other.
static rw_vec3 tangent_on_piece(const path *self, size_t piece, size_t point, size_t other)
{
    if (is_within_curve(self, point)) {
        return v3_unit(v3_add(chord(self, point - 1), chord(self, point)));
    }
    const rw_vec3 along = chord(self, piece);
    if (!is_within_curve(self, other)) {
        return along;
    }
    const rw_vec3 far = tangent_on_piece(self, piece, other, point);
    return v3_sub(v3_scale(along, 2 * v3_dot(along, far)), far);
}

rw_vec3 path_tangent_out(const path *self, size_t point)
{
    return point + 1 < self->points.count ? tangent_on_piece(self, point, point, point + 1)
                                          : path_tangent_in(self, point);
}

rw_vec3 path_tangent_in(const path *self, size_t point)
{
    return point > 0 ? tangent_on_piece(self, point - 1, point, point - 1) : tangent_on_piece(self, 0, 0, 1);
}

void path_add_offset(path *self, const path *centre, double distance)
{
    // Keeps the mitre of a hairpin from shooting off.
    static const double SHARPEST = 0.1;
    self->is_spoilt |= centre->is_spoilt || centre->points.count < 2;
    for (size_t i = 0; !self->is_spoilt && i < centre->points.count; i++) {
        const rw_vec3 in = path_tangent_in(centre, i);
        const rw_vec3 out = path_tangent_out(centre, i);
        const rw_vec3 left = v3_cross(IDENTITY.z, v3_add(in, out));
        const path_point *point = &centre->points.at[i];
        path_add(self, v3_along(point->at, left, distance / greater(1 + v3_dot(in, out), SHARPEST)), point->is_smooth);
    }
}
