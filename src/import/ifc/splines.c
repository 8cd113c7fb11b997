// B-spline and Bezier curves, and B-spline surfaces.
#include "import/solid/spline.h"
#include "shaper.h"

// No file has a reason to repeat a knot this often, so the count is not to be believed.
static const double ABSURD_REPEATS = 1e6;

static bool add_knot(spline_axis *axis, double knot, size_t repeats)
{
    bool added = repeats <= MAX_SPLINE_DEGREE + 1;
    for (size_t i = 0; added && i < repeats; i++) {
        added = list_add(&axis->knots, knot);
    }
    return added;
}

static bool read_knots(shaper *self, entity owner, size_t repeats_at, size_t knots_at, spline_axis *axis)
{
    step_value repeats = step_first(attribute(owner, repeats_at));
    FOR_EACH_VALUE (knot, attribute(owner, knots_at)) {
        const double count = step_number(repeats, 0);
        if (count > ABSURD_REPEATS) {
            return refuse(self, REFUSAL_TOO_MUCH, owner);
        }
        if (count < 1 || !add_knot(axis, step_number(knot, 0), (size_t)count)) {
            return false;
        }
        repeats = step_next(repeats);
    }
    return true;
}

static size_t read_degree(entity owner, size_t index)
{
    return (size_t)clamped(measure(owner, index), 0, MAX_SPLINE_DEGREE + 1);
}

// `weights` is null unless it is rational.
static bool read_controls(shaper *self, step_value points, step_value weights, spline *made)
{
    step_value weight = step_first(weights);
    FOR_EACH_VALUE (item, points) {
        control_point next = {.weight = step_number(weight, 1)};
        if (!read_point(self, entity_at(self->file, item), &next.point) || next.weight <= 0 ||
            !list_add(&made->controls, next)) {
            return false;
        }
        weight = step_next(weight);
    }
    return true;
}

// A Bezier curve may be several, end to end.
static bool add_bezier_knots(spline_axis *axis)
{
    const size_t pieces = axis->degree > 0 && axis->count > 0 ? (axis->count - 1) / axis->degree : 0;
    bool added = true;
    for (size_t i = 0; added && i <= pieces; i++) {
        added = add_knot(axis, (double)i, i == 0 || i == pieces ? axis->degree + 1 : axis->degree);
    }
    return added;
}

bool read_spline_curve(shaper *self, entity curve, double from, double to, path *made)
{
    enum { DEGREE, CONTROLS, REPEATS = 5, KNOTS, WEIGHTS = 8, BEZIER_WEIGHTS = 5 };
    const bool is_bezier = kind_of(curve) == IFC_BEZIER_CURVE || kind_of(curve) == IFC_RATIONAL_BEZIER_CURVE;
    spline shape = {.axes = {{.degree = read_degree(curve, DEGREE), .count = step_count(attribute(curve, CONTROLS))},
                             {.count = 1}}};
    const bool is_read =
        read_controls(self, attribute(curve, CONTROLS), attribute(curve, is_bezier ? BEZIER_WEIGHTS : WEIGHTS),
                      &shape) &&
        (is_bezier ? add_bezier_knots(&shape.axes[0]) : read_knots(self, curve, REPEATS, KNOTS, &shape.axes[0])) &&
        add_knot(&shape.axes[1], 0, 1) && add_knot(&shape.axes[1], 1, 1) && spline_is_valid(&shape);
    if (is_read) {
        path_add_spline(made, &shape, lesser(from, to), greater(from, to), self->fine);
    }
    spline_free(&shape);
    return is_read;
}

bool read_spline_surface(shaper *self, entity surface, surface_grid *made)
{
    enum { DEGREES, CONTROLS = 2, REPEATS = 7, KNOTS = 9, WEIGHTS = 12 };
    step_value rows = attribute(surface, CONTROLS);
    spline shape = {.axes = {{.degree = read_degree(surface, DEGREES), .count = step_count(rows)},
                             {.degree = read_degree(surface, DEGREES + 1), .count = step_count(step_first(rows))}}};
    bool is_read = read_knots(self, surface, REPEATS, KNOTS, &shape.axes[0]) &&
                   read_knots(self, surface, REPEATS + 1, KNOTS + 1, &shape.axes[1]);
    step_value weights = step_first(attribute(surface, WEIGHTS));
    FOR_EACH_VALUE (row, rows) {
        is_read = is_read && read_controls(self, row, weights, &shape);
        weights = step_next(weights);
    }
    if (is_read && spline_is_valid(&shape)) {
        grid_from_spline(made, &shape, self->fine);
    }
    spline_free(&shape);
    return made->nodes != NULL;
}
