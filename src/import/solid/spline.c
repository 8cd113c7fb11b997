#include "spline.h"

void spline_free(spline *self)
{
    free(self->axes[0].knots.at);
    free(self->axes[1].knots.at);
    free(self->controls.at);
}

static bool is_valid(const spline_axis *axis)
{
    if (axis->degree > MAX_SPLINE_DEGREE || axis->count <= axis->degree ||
        axis->knots.count != axis->count + axis->degree + 1) {
        return false;
    }
    for (size_t i = 1; i < axis->knots.count; i++) {
        if (axis->knots.at[i] < axis->knots.at[i - 1]) {
            return false;
        }
    }
    return axis->knots.at[axis->degree] < axis->knots.at[axis->count];
}

bool spline_is_valid(const spline *self)
{
    return is_valid(&self->axes[0]) && is_valid(&self->axes[1]) &&
           self->controls.count == self->axes[0].count * self->axes[1].count;
}

// The weights of the control points that bear on `t`, by the Cox-de Boor recurrence. Returns the number of the first.
static size_t basis_at(const spline_axis *axis, double t, double weights[MAX_SPLINE_DEGREE + 1])
{
    const double *knots = axis->knots.at;
    const double last = knots[axis->count];
    t = clamped(t, knots[axis->degree], last);
    size_t span = axis->degree;
    for (size_t high = axis->count; high - span > 1;) {
        const size_t middle = (span + high) / 2;
        if (knots[middle] <= t && knots[middle] < last) {
            span = middle;
        } else {
            high = middle;
        }
    }
    weights[0] = 1;
    for (size_t order = 1; order <= axis->degree; order++) {
        double carry = 0;
        for (size_t i = 0; i < order; i++) {
            const double low = knots[span + i + 1 - order];
            const double high = knots[span + i + 1];
            const double share = weights[i] / (high - low);
            weights[i] = carry + (high - t) * share;
            carry = (t - low) * share;
        }
        weights[order] = carry;
    }
    return span - axis->degree;
}

rw_vec3 spline_point(const spline *self, double u, double v)
{
    double along_u[MAX_SPLINE_DEGREE + 1];
    double along_v[MAX_SPLINE_DEGREE + 1];
    const size_t first_u = basis_at(&self->axes[0], u, along_u);
    const size_t first_v = basis_at(&self->axes[1], v, along_v);
    rw_vec3 sum = {0, 0, 0};
    double total = 0;
    for (size_t i = 0; i <= self->axes[0].degree; i++) {
        for (size_t j = 0; j <= self->axes[1].degree; j++) {
            const control_point *control = &self->controls.at[(first_u + i) * self->axes[1].count + first_v + j];
            const double weight = along_u[i] * along_v[j] * control->weight;
            sum = v3_along(sum, control->point, weight);
            total += weight;
        }
    }
    return v3_scale(sum, 1 / total);
}

// Chooses the values along one axis at which to sample, by halving each knot span until it is straight enough.
typedef struct {
    const spline *shape;
    int axis;
    fineness fine;
    int least_halvings, most_halvings;
    LIST(double) values;
    bool is_spoilt;
} sampler;

static rw_vec3 sample(const sampler *at, double along, double across)
{
    return at->axis == 0 ? spline_point(at->shape, along, across) : spline_point(at->shape, across, along);
}

static bool is_straight(const sampler *at, double from, double to)
{
    enum { LINES = 5 };
    // A piece of a circle that turns by 15 degrees strays by this share of its length.
    static const double MOST_BOW = 0.033;
    const spline_axis *other = &at->shape->axes[1 - at->axis];
    const double first = other->knots.at[other->degree];
    for (int line = 0; line < (other->count > 1 ? LINES : 1); line++) {
        const double across = first + (other->knots.at[other->count] - first) * line / (LINES - 1);
        const rw_vec3 a = sample(at, from, across);
        const rw_vec3 b = sample(at, to, across);
        const double allowed =
            clamped(MOST_BOW * v3_distance(a, b), SAME_POINT * at->fine.metre, CURVE_ERROR * at->fine.metre);
        // Not just in the middle, where an S-bend crosses its chord.
        for (int quarter = 1; quarter < 4; quarter++) {
            const rw_vec3 point = sample(at, from + (to - from) * quarter / 4, across);
            if (v3_distance(point, v3_between(a, b, segment_share(a, b, point))) > allowed) {
                return false;
            }
        }
    }
    return true;
}

static void sample_span(sampler *at, double from, double to, int halvings)
{
    if (halvings < at->least_halvings || (halvings < at->most_halvings && !is_straight(at, from, to))) {
        sample_span(at, from, (from + to) / 2, halvings + 1);
        sample_span(at, (from + to) / 2, to, halvings + 1);
    } else {
        at->is_spoilt |= !list_add(&at->values, to);
    }
}

static void choose_values(sampler *at, double from, double to)
{
    enum { MAX_VALUES = 100000 };
    const spline_axis *axis = &at->shape->axes[at->axis];
    const double *knots = axis->knots.at;
    from = clamped(from, knots[axis->degree], knots[axis->count]);
    at->is_spoilt |= !list_add(&at->values, from);
    for (size_t i = axis->degree + 1; i <= axis->count && !at->is_spoilt; i++) {
        const double end = lesser(knots[i], to);
        if (end > from) {
            sample_span(at, from, end, 0);
            from = end;
        }
        at->is_spoilt |= at->values.count > MAX_VALUES;
    }
}

void path_add_spline(path *self, const spline *curve, double from, double to, fineness fine)
{
    // A turn of over 30 degrees between two pieces is a corner that the knots make.
    static const double LEAST_SMOOTH = 0.866;
    sampler at = {.shape = curve, .fine = fine, .most_halvings = 8};
    choose_values(&at, from, to);
    self->is_spoilt |= at.is_spoilt;
    const size_t first = self->points.count;
    for (size_t i = 0; i < at.values.count; i++) {
        path_add(self, spline_point(curve, at.values.at[i], 0), false);
    }
    for (size_t i = first + 1; curve->axes[0].degree > 1 && i + 1 < self->points.count; i++) {
        path_point *p = &self->points.at[i];
        p->is_smooth = v3_dot(v3_unit(v3_sub(p->at, p[-1].at)), v3_unit(v3_sub(p[1].at, p->at))) > LEAST_SMOOTH;
    }
    free(at.values.at);
}

void grid_from_spline(surface_grid *grid, const spline *surface, fineness fine)
{
    sampler at[2];
    for (int axis = 0; axis < 2; axis++) {
        // A twisted surface is straight along both axes, so a single span is quartered whatever its lines say.
        const bool has_one_span = surface->axes[axis].count == surface->axes[axis].degree + 1;
        at[axis] = (sampler){surface, axis, fine, .least_halvings = has_one_span ? 2 : 0, .most_halvings = 5};
        choose_values(&at[axis], -HUGE_VAL, HUGE_VAL);
    }
    if (!at[0].is_spoilt && !at[1].is_spoilt && grid_create(grid, at[0].values.count, at[1].values.count)) {
        for (size_t v = 0; v < grid->count[1]; v++) {
            for (size_t u = 0; u < grid->count[0]; u++) {
                *grid_node(grid, u, v) = spline_point(surface, at[0].values.at[u], at[1].values.at[v]);
            }
        }
    }
    free(at[0].values.at);
    free(at[1].values.at);
}
