#include "chart.h"

// The node that is `along` on an axis and `across` on the other.
static rw_vec3 node_on(const surface_grid *grid, int axis, size_t along, size_t across)
{
    return axis == 0 ? *grid_node(grid, along, across) : *grid_node(grid, across, along);
}

chart chart_of(const surface_grid *grid, fineness fine)
{
    chart made = {.grid = grid, .tolerance = 10 * SAME_POINT * fine.metre};
    for (int axis = 0; axis < 2; axis++) {
        const size_t last = grid->count[axis] - 1;
        made.size[axis] = (double)last;
        made.wraps[axis] = last > 2;
        made.is_pole[axis][0] = made.is_pole[axis][1] = true;
        for (size_t i = 0; i < grid->count[1 - axis]; i++) {
            const rw_vec3 low = node_on(grid, axis, 0, i);
            const rw_vec3 high = node_on(grid, axis, last, i);
            made.wraps[axis] &= v3_distance(low, high) < made.tolerance;
            made.is_pole[axis][0] &= v3_distance(low, node_on(grid, axis, 0, 0)) < made.tolerance;
            made.is_pole[axis][1] &= v3_distance(high, node_on(grid, axis, last, 0)) < made.tolerance;
        }
    }
    return made;
}

static double within_chart(const chart *self, int axis, double value)
{
    const double size = self->size[axis];
    return clamped(self->wraps[axis] ? value - size * floor(value / size) : value, 0, size);
}

// The point at a place, and how it moves with u and with v. Within a cell the surface is taken to be bilinear.
static transform frame_at(const chart *self, rw_vec3 place)
{
    const double u = within_chart(self, 0, place.x);
    const double v = within_chart(self, 1, place.y);
    const size_t column = (size_t)lesser(u, self->size[0] - 1);
    const size_t row = (size_t)lesser(v, self->size[1] - 1);
    const rw_vec3 *low = grid_node(self->grid, column, row);
    const rw_vec3 *high = grid_node(self->grid, column, row + 1);
    const rw_vec3 below = v3_between(low[0], low[1], u - (double)column);
    const rw_vec3 above = v3_between(high[0], high[1], u - (double)column);
    return (transform){.x = v3_between(v3_sub(low[1], low[0]), v3_sub(high[1], high[0]), v - (double)row),
                       .y = v3_sub(above, below),
                       .origin = v3_between(below, above, v - (double)row)};
}

rw_vec3 chart_point(const chart *self, rw_vec3 place)
{
    return frame_at(self, place).origin;
}

// Gauss-Newton steps of at most a cell. Returns how far the point is from the place that they reach.
static double descend(const chart *self, rw_vec3 point, rw_vec3 *place)
{
    enum { STEPS = 8 };
    for (int step = 0; step < STEPS; step++) {
        const transform at = frame_at(self, *place);
        const rw_vec3 miss = v3_sub(point, at.origin);
        const double skew = v3_dot(at.x, at.y);
        const double area = v3_square(at.x) * v3_square(at.y) - skew * skew;
        const double du = (v3_dot(miss, at.x) * v3_square(at.y) - v3_dot(miss, at.y) * skew) / area;
        const double dv = (v3_dot(miss, at.y) * v3_square(at.x) - v3_dot(miss, at.x) * skew) / area;
        if (!(area > 0) || fabs(du) + fabs(dv) < 1e-9) {
            break;
        }
        *place = v3(within_chart(self, 0, place->x + clamped(du, -1, 1)),
                    within_chart(self, 1, place->y + clamped(dv, -1, 1)), 0);
    }
    return v3_distance(chart_point(self, *place), point);
}

// Cells differ in size, so the one with the nearest middle may be on another fold of the surface. Every cell that
// could hold a nearer point than the best so far is tried.
rw_vec3 chart_place(const chart *self, rw_vec3 point)
{
    const surface_grid *grid = self->grid;
    size_t nearest = 0;
    for (size_t i = 1; i < grid->count[0] * grid->count[1]; i++) {
        if (v3_square(v3_sub(grid->nodes[i], point)) < v3_square(v3_sub(grid->nodes[nearest], point))) {
            nearest = i;
        }
    }
    const size_t nearest_row = nearest / grid->count[0];
    rw_vec3 best = v3((double)(nearest % grid->count[0]), (double)nearest_row, 0);
    double least = v3_distance(grid->nodes[nearest], point);
    for (size_t row = 0; row + 1 < grid->count[1]; row++) {
        for (size_t column = 0; column + 1 < grid->count[0] && least > self->tolerance; column++) {
            const rw_vec3 *low = grid_node(grid, column, row);
            const rw_vec3 *high = grid_node(grid, column, row + 1);
            const rw_box cell = box_with(box_round((rw_vec3[]){low[0], low[1], high[0]}), high[1]);
            rw_vec3 place = v3((double)column + 0.5, (double)row + 0.5, 0);
            const double distance =
                boxes_touch(box_grown(cell, least), (rw_box){point, point}) ? descend(self, point, &place) : HUGE_VAL;
            if (distance < least) {
                least = distance;
                best = place;
            }
        }
    }
    return best;
}

int chart_free_axis(const chart *self, rw_vec3 point)
{
    for (int axis = 0; axis < 2; axis++) {
        for (size_t end = 0; end < 2; end++) {
            const rw_vec3 pole = node_on(self->grid, axis, end * (self->grid->count[axis] - 1), 0);
            if (self->is_pole[axis][end] && v3_distance(pole, point) < self->tolerance) {
                return 1 - axis;
            }
        }
    }
    return -1;
}
