// Lines, conics, polylines, and curves that are trimmed from others or joined from them.
#include "shaper.h"

static const double UNSET = (double)NAN;

static bool is_conic(entity curve)
{
    return kind_of(curve) == IFC_CIRCLE || kind_of(curve) == IFC_ELLIPSE;
}

// The frame whose unit circle it is.
static bool read_conic(shaper *self, entity curve, transform *frame)
{
    const double radius = measure(curve, 1);
    const double second = kind_of(curve) == IFC_ELLIPSE ? measure(curve, 2) : radius;
    const bool is_read = read_axes(self, child(self, curve, 0), frame);
    frame->x = v3_scale(frame->x, radius);
    frame->y = v3_scale(frame->y, second);
    return (is_read && radius > 0 && second > 0) || flawed(self, curve);
}

static double angle_on(const transform *conic, rw_vec3 point)
{
    const rw_vec3 offset = v3_sub(point, conic->origin);
    return angle_of(v3_dot(offset, conic->y) / v3_square(conic->y), v3_dot(offset, conic->x) / v3_square(conic->x));
}

// Anticlockwise. Ends that meet, to within an exporter's rounding, make a full turn.
static void add_conic_arc(const shaper *self, const transform *conic, double from, double to, path *made)
{
    const double rounding = lesser(SAME_POINT * self->fine.metre / v3_length(conic->x), 1e-3);
    const double turn = to - from - 2 * PI * floor((to - from) / (2 * PI));
    path_add_arc(made, conic, from, from + (turn < rounding ? 2 * PI : turn), self->fine);
}

static bool read_line(shaper *self, entity line, double from, double to, path *made)
{
    rw_vec3 origin;
    entity vector = child(self, line, 1);
    const rw_vec3 step = v3_scale(read_direction(child(self, vector, 0), v3(0, 0, 0)), measure(vector, 1));
    if (!read_point(self, child(self, line, 0), &origin) || isnan(from) || isnan(to)) {
        return false;
    }
    path_add(made, v3_along(origin, step, from), false);
    path_add(made, v3_along(origin, step, to), false);
    return true;
}

static bool read_polyline(shaper *self, entity curve, path *made)
{
    FOR_EACH_VALUE (item, attribute(curve, 0)) {
        rw_vec3 point;
        if (!read_point(self, entity_at(self->file, item), &point)) {
            return false;
        }
        path_add(made, point, false);
    }
    return true;
}

static bool add_indexed_segment(const shaper *self, step_value segment, const point_list *points, path *made)
{
    rw_vec3 last[3] = {0};
    size_t count = 0;
    const bool is_arc = step_is(segment, "IFCARCINDEX");
    FOR_EACH_VALUE (item, step_unwrap(segment)) {
        const double index = step_number(item, 0);
        if (!within(index, 1, (double)points->count)) {
            return false;
        }
        last[count++ % 3] = points->at[(size_t)index - 1];
        if (!is_arc) {
            path_add(made, points->at[(size_t)index - 1], false);
        }
    }
    if (is_arc && count == 3) {
        path_add_arc_through(made, last[0], last[1], last[2], self->fine);
    }
    return !is_arc || count == 3;
}

static bool read_indexed_curve(shaper *self, entity curve, path *made)
{
    point_list points = {0};
    step_value segments = attribute(curve, 1);
    bool is_read = read_point_list(self, child(self, curve, 0), &points);
    for (size_t i = 0; !step_first(segments) && i < points.count; i++) {
        path_add(made, points.at[i], false);
    }
    FOR_EACH_VALUE (segment, segments) {
        is_read = is_read && add_indexed_segment(self, segment, &points, made);
    }
    free(points.at);
    return is_read;
}

static double gap_after(const path *so_far, const path *next, size_t point)
{
    return so_far->points.at && next->points.at ? v3_distance(list_last(&so_far->points)->at, next->points.at[point].at)
                                                : 0;
}

static double gap_to_nearer_end(const path_point *from, const path *next)
{
    if (!from || !next->points.at) {
        return 0;
    }
    return lesser(v3_distance(from->at, next->points.at[0].at), v3_distance(from->at, list_last(&next->points)->at));
}

static bool is_plainly_wider(const shaper *self, double gap, double other)
{
    static const double PLAINLY = 100;
    return gap > PLAINLY * (other + SAME_POINT * self->fine.metre);
}

// Exporters get a segment's sense wrong, so one that plainly joins on the other way round is turned. For the first,
// that shows only when the second comes.
static void join_segment(const shaper *self, path *made, path *next, bool is_second)
{
    if (is_second && is_plainly_wider(self, gap_to_nearer_end(list_last(&made->points), next),
                                      gap_to_nearer_end(made->points.at, next))) {
        path_reverse(made);
    }
    if (made->points.count > 0 &&
        is_plainly_wider(self, gap_after(made, next, 0), gap_after(made, next, next->points.count - 1))) {
        path_reverse(next);
    }
    path_append(made, next, self->fine);
}

static bool read_composite(shaper *self, entity curve, path *made)
{
    bool is_read = true;
    size_t joined = 0;
    for (step_value item = step_first(attribute(curve, 0)); item && is_read; item = step_next(item)) {
        entity segment = entity_at(self->file, item);
        path next = {0};
        is_read = (kind_of(segment) == IFC_COMPOSITE_CURVE_SEGMENT ||
                   kind_of(segment) == IFC_REPARAMETRISED_COMPOSITE_CURVE_SEGMENT)
                      ? read_curve(self, child(self, segment, 2), &next)
                      : flawed(self, segment);
        if (is_read && step_is(attribute(segment, 1), ".F.")) {
            path_reverse(&next);
        }
        if (is_read) {
            join_segment(self, made, &next, joined++ == 1);
        }
        is_read = is_read && !made->is_spoilt;
        free(next.points.at);
    }
    return is_read;
}

// A trim is a parameter, a point, or both.
typedef struct {
    double parameter;
    entity point;
} trim;

static trim read_trim(const shaper *self, step_value list)
{
    trim found = {UNSET, NULL};
    FOR_EACH_VALUE (item, list) {
        found.parameter = step_number(item, found.parameter);
        found.point = *item == '#' ? entity_at(self->file, item) : found.point;
    }
    return found;
}

static bool locate_trim(shaper *self, entity basis, trim where, rw_vec3 *found)
{
    if (where.point) {
        return read_point(self, where.point, found);
    }
    path onward = {0};
    const bool is_read =
        !isnan(where.parameter) && read_curve_between(self, basis, where.parameter, where.parameter + 1, &onward);
    if (is_read) {
        *found = onward.points.at[0].at;
    }
    free(onward.points.at);
    return is_read;
}

static bool read_trimmed(shaper *self, entity curve, path *made)
{
    entity basis = child(self, curve, 0);
    const trim start = read_trim(self, attribute(curve, 1));
    const trim end = read_trim(self, attribute(curve, 2));
    const bool is_forward = !step_is(attribute(curve, 3), ".F.");
    const bool has_parameters = !isnan(start.parameter) && !isnan(end.parameter);
    if (!has_parameters || (start.point && end.point && !step_is(attribute(curve, 4), ".PARAMETER."))) {
        rw_vec3 from;
        rw_vec3 to;
        return locate_trim(self, basis, start, &from) && locate_trim(self, basis, end, &to) &&
               read_edge(self, basis, from, to, is_forward, made);
    }
    if (!read_curve_between(self, basis, is_forward ? start.parameter : end.parameter,
                            is_forward ? end.parameter : start.parameter, made)) {
        return false;
    }
    if (!is_forward) {
        path_reverse(made);
    }
    return true;
}

static bool read_offset_curve(shaper *self, entity curve, path *made)
{
    path centre = {0};
    const bool is_read = read_curve(self, child(self, curve, 0), &centre);
    path_add_offset(made, &centre, measure(curve, 1));
    free(centre.points.at);
    return is_read;
}

// A polyline's parameter counts its points.
static bool read_polyline_between(shaper *self, entity curve, double from, double to, path *made)
{
    if (isnan(from) && isnan(to)) {
        return read_polyline(self, curve, made);
    }
    path whole = {0};
    const bool is_read = read_polyline(self, curve, &whole);
    path_add_part(made, &whole, isnan(from) ? 0 : from, isnan(to) ? HUGE_VAL : to, self->fine);
    free(whole.points.at);
    return is_read;
}

// Exporters do not agree on the parameter of a curve that is made of others, so such a curve is taken whole.
static bool add_curve(shaper *self, entity curve, double from, double to, path *made)
{
    transform conic;
    switch (kind_of(curve)) {
    case IFC_LINE:
        return read_line(self, curve, from, to, made);
    case IFC_CIRCLE:
    case IFC_ELLIPSE:
        if (!read_conic(self, curve, &conic)) {
            return false;
        }
        add_conic_arc(self, &conic, isnan(from) ? 0 : from * self->file->radians,
                      isnan(to) ? 2 * PI : to * self->file->radians, made);
        return true;
    case IFC_POLYLINE:
        return read_polyline_between(self, curve, from, to, made);
    case IFC_INDEXED_POLY_CURVE:
        return read_indexed_curve(self, curve, made);
    case IFC_TRIMMED_CURVE:
        return read_trimmed(self, curve, made);
    case IFC_COMPOSITE_CURVE:
    case IFC_2D_COMPOSITE_CURVE:
    case IFC_COMPOSITE_CURVE_ON_SURFACE:
    case IFC_OUTER_BOUNDARY_CURVE:
    case IFC_BOUNDARY_CURVE:
        return read_composite(self, curve, made);
    case IFC_BSPLINE_CURVE_WITH_KNOTS:
    case IFC_RATIONAL_BSPLINE_CURVE_WITH_KNOTS:
    case IFC_BEZIER_CURVE:
    case IFC_RATIONAL_BEZIER_CURVE:
        return read_spline_curve(self, curve, isnan(from) ? -HUGE_VAL : from, isnan(to) ? HUGE_VAL : to, made);
    case IFC_OFFSET_CURVE_2D:
        return read_offset_curve(self, curve, made);
    case IFC_SURFACE_CURVE:
    case IFC_SEAM_CURVE:
    case IFC_INTERSECTION_CURVE:
        return read_curve_between(self, child(self, curve, 0), from, to, made);
    default:
        return false;
    }
}

bool read_curve_between(shaper *self, entity curve, double from, double to, path *made)
{
    return enter(self, curve) &&
           leave(self, curve, add_curve(self, curve, from, to, made) && !made->is_spoilt && made->points.count > 0);
}

bool read_curve(shaper *self, entity curve, path *made)
{
    return read_curve_between(self, curve, UNSET, UNSET, made);
}

static bool add_forward_edge(shaper *self, entity curve, rw_vec3 from, rw_vec3 to, path *made)
{
    transform conic;
    if (kind_of(curve) == IFC_LINE) {
        path_add(made, from, false);
        path_add(made, to, false);
        return true;
    }
    if (is_conic(curve)) {
        const bool is_read = read_conic(self, curve, &conic);
        add_conic_arc(self, &conic, angle_on(&conic, from), angle_on(&conic, to), made);
        return is_read;
    }
    path whole = {0};
    const bool is_read = read_curve(self, curve, &whole);
    // An open curve has only one way between two points, whatever sense the file claims.
    if (!path_is_closed(&whole, self->fine) && path_locate(&whole, from) > path_locate(&whole, to)) {
        path_reverse(&whole);
    }
    path_add_part(made, &whole, path_locate(&whole, from), path_locate(&whole, to), self->fine);
    free(whole.points.at);
    return is_read;
}

static bool add_edge(shaper *self, entity curve, rw_vec3 from, rw_vec3 to, bool is_forward, path *made)
{
    const ifc_kind kind = kind_of(curve);
    if (kind == IFC_TRIMMED_CURVE || kind == IFC_SURFACE_CURVE || kind == IFC_SEAM_CURVE ||
        kind == IFC_INTERSECTION_CURVE) {
        const bool is_turned = kind == IFC_TRIMMED_CURVE && step_is(attribute(curve, 3), ".F.");
        return read_edge(self, child(self, curve, 0), from, to, is_forward != is_turned, made);
    }
    if (!add_forward_edge(self, curve, is_forward ? from : to, is_forward ? to : from, made) || made->is_spoilt ||
        made->points.count == 0) {
        return false;
    }
    if (!is_forward) {
        path_reverse(made);
    }
    // So that whatever meets it there meets it exactly.
    made->points.at[0].at = from;
    list_last(&made->points)->at = to;
    return true;
}

bool read_edge(shaper *self, entity curve, rw_vec3 from, rw_vec3 to, bool is_forward, path *made)
{
    return enter(self, curve) && leave(self, curve, add_edge(self, curve, from, to, is_forward, made));
}
