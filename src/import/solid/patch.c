// The loops are laid out on the surface's chart, made into one flat face, cut into triangles there, and lifted back.
#include "chart.h"
#include "delaunay.h"

// A grid node nearer than this to a loop, in cells, would only make slivers.
static const double NODE_MARGIN = 0.3;

typedef struct {
    rw_vec3 place, point; // on the chart, and in space
} charted;

typedef struct {
    LIST(charted) points;
    rw_vec3 winding; // from its start to where it would come round to; zero unless it goes round the surface
} charted_loop;

typedef struct {
    chart map;
    bool is_reversed;
    solid flat;
    LIST(rw_vec3) lifted; // for each of its points
} patch;

// Moves a place by whole turns of the surface, to be as near as it can to another.
static rw_vec3 unwrapped(const chart *map, rw_vec3 place, rw_vec3 near)
{
    for (int axis = 0; axis < 2; axis++) {
        const double turns = round((*coordinate_of(&near, axis) - *coordinate_of(&place, axis)) / map->size[axis]);
        *coordinate_of(&place, axis) += map->wraps[axis] ? turns * map->size[axis] : 0;
    }
    return place;
}

// The face is on the left of a loop that runs along `axis`. This is 1 if that is where the other coordinate is higher.
static double side_of_face(const patch *job, int axis, double direction)
{
    return (direction > 0) == ((axis == 0) != job->is_reversed) ? 1 : -1;
}

static void add_charted(patch *job, charted_loop *loop, rw_vec3 place, rw_vec3 point)
{
    job->flat.is_spoilt |= !list_add(&loop->points, (charted){place, point});
}

// On the chart a pole is a line, which the loop follows from where it arrives to where it leaves, keeping the face on
// its left. Returns the place of the point after the pole.
static rw_vec3 cross_pole(patch *job, charted_loop *loop, rw_vec3 pole, rw_vec3 next, bool closes)
{
    const int axis = chart_free_axis(&job->map, pole);
    rw_vec3 arrival = list_last(&loop->points)->place;
    rw_vec3 on_pole = chart_place(&job->map, pole);
    if (!closes && job->map.wraps[axis]) {
        const double inward = *coordinate_of(&on_pole, 1 - axis) < 0.5 ? 1 : -1;
        const double direction = side_of_face(job, axis, 1) * inward;
        if (direction * (*coordinate_of(&next, axis) - *coordinate_of(&arrival, axis)) < 1e-3) {
            *coordinate_of(&next, axis) += direction * job->map.size[axis];
        }
    }
    const double from = *coordinate_of(&arrival, axis);
    const double to = *coordinate_of(&next, axis);
    const int steps = (int)clamped(ceil(fabs(to - from)), 1, job->map.size[axis]);
    for (int i = 0; i <= steps; i++) {
        *coordinate_of(&on_pole, axis) = from + (to - from) * i / steps;
        add_charted(job, loop, on_pole, pole);
    }
    return next;
}

static void chart_loop(patch *job, const path *chain, charted_loop *loop)
{
    const size_t count = chain->points.count;
    // It starts just after a pole if it has one, where any jump in its place is allowed.
    size_t start = 0;
    for (size_t i = 0; i < count; i++) {
        if (chart_free_axis(&job->map, chain->points.at[i].at) >= 0) {
            start = i + 1;
        }
    }
    const rw_vec3 *pole = NULL;
    for (size_t i = 0; i < count && !job->flat.is_spoilt; i++) {
        const rw_vec3 *point = &chain->points.at[(start + i) % count].at;
        if (chart_free_axis(&job->map, *point) >= 0) {
            pole = point;
            continue;
        }
        rw_vec3 place = chart_place(&job->map, *point);
        if (loop->points.count > 0) {
            place = unwrapped(&job->map, place, list_last(&loop->points)->place);
            place = pole ? cross_pole(job, loop, *pole, place, false) : place;
        }
        add_charted(job, loop, place, *point);
        pole = NULL;
    }
    if (loop->points.count > 0 && pole) {
        cross_pole(job, loop, *pole, loop->points.at[0].place, true);
    } else if (loop->points.count > 0) {
        const rw_vec3 first = loop->points.at[0].place;
        loop->winding = v3_sub(unwrapped(&job->map, first, list_last(&loop->points)->place), first);
    }
}

static void add_corner(patch *job, rw_vec3 place, rw_vec3 point)
{
    solid_add_corner(&job->flat, solid_add_point(&job->flat, place));
    job->flat.is_spoilt |= !list_add(&job->lifted, point);
}

// Adds `count` of its points from `start` on, going on round the surface if it winds.
static void add_run(patch *job, const charted_loop *loop, size_t start, size_t count, rw_vec3 shift)
{
    for (size_t i = start; i < start + count; i++) {
        const charted *next = &loop->points.at[i % loop->points.count];
        add_corner(job, v3_along(v3_add(next->place, shift), loop->winding, i >= loop->points.count ? 1 : 0),
                   next->point);
    }
}

// Adds the surface's own points between two places, a cell apart and without either end.
static void add_line(patch *job, rw_vec3 from, rw_vec3 to)
{
    const int steps = (int)clamped(round(greater(fabs(to.x - from.x), fabs(to.y - from.y))), 1, MAX_POLYGON_CORNERS);
    for (int i = 1; i < steps; i++) {
        const rw_vec3 place = v3_between(from, to, (double)i / steps);
        add_corner(job, place, chart_point(&job->map, place));
    }
}

// With no second loop, a band reaches to the end of the surface on the face's side, which is often a pole.
static void chart_surface_end(patch *job, const charted_loop *first, int axis, double side, charted_loop *end)
{
    const int steps = (int)job->map.size[axis];
    end->winding = v3_scale(first->winding, -1);
    for (int i = 0; i < steps; i++) {
        rw_vec3 place = v3_along(first->points.at[0].place, end->winding, (double)i / steps);
        *coordinate_of(&place, 1 - axis) = side > 0 ? job->map.size[1 - axis] : 0;
        add_charted(job, end, place, chart_point(&job->map, place));
    }
}

static void reverse_loop(charted_loop *loop)
{
    for (size_t i = 0, count = loop->points.count; i < count / 2; i++) {
        const charted first = loop->points.at[i];
        loop->points.at[i] = loop->points.at[count - 1 - i];
        loop->points.at[count - 1 - i] = first;
    }
    loop->winding = v3_scale(loop->winding, -1);
}

// A face that goes all the way round, as a pipe's does, is cut open along a seam from one of its loops to the other.
static void add_band(patch *job, const charted_loop *first, charted_loop *second)
{
    if (!first->points.at) {
        return;
    }
    rw_vec3 winding = first->winding;
    const int axis = fabs(winding.x) > 0.5 ? 0 : 1;
    const double side = side_of_face(job, axis, *coordinate_of(&winding, axis));
    if (second->points.count == 0) {
        chart_surface_end(job, first, axis, side, second);
    } else if (v3_dot(second->winding, winding) > 0) {
        reverse_loop(second);
    }
    rw_vec3 end = v3_add(first->points.at[0].place, winding);
    size_t start = 0;
    double least = HUGE_VAL;
    rw_vec3 seam_end = end;
    for (size_t i = 0; i < second->points.count; i++) {
        rw_vec3 place = unwrapped(&job->map, second->points.at[i].place, end);
        const double offset = fabs(*coordinate_of(&place, axis) - *coordinate_of(&end, axis));
        if (offset < least) {
            least = offset;
            start = i;
            seam_end = place;
        }
    }
    if (job->map.wraps[1 - axis] &&
        side * (*coordinate_of(&seam_end, 1 - axis) - *coordinate_of(&end, 1 - axis)) <= 1e-6) {
        *coordinate_of(&seam_end, 1 - axis) += side * job->map.size[1 - axis];
    }
    if (second->points.count > 0) {
        add_run(job, first, 0, first->points.count + 1, v3(0, 0, 0));
        add_line(job, end, seam_end);
        add_run(job, second, start, second->points.count + 1, v3_sub(seam_end, second->points.at[start].place));
        add_line(job, v3_sub(seam_end, winding), first->points.at[0].place);
        solid_end_loop(&job->flat, false);
    }
}

static void add_whole_chart(patch *job)
{
    const rw_vec3 corners[] = {
        {0, 0, 0}, {job->map.size[0], 0, 0}, {job->map.size[0], job->map.size[1], 0}, {0, job->map.size[1], 0}};
    for (int i = 0; i < 4; i++) {
        add_corner(job, corners[i], chart_point(&job->map, corners[i]));
        add_line(job, corners[i], corners[(i + 1) % 4]);
    }
    solid_end_loop(&job->flat, job->is_reversed);
}

static rw_box bounds_of(const charted_loop *loop)
{
    rw_box bounds = NO_BOX;
    for (size_t i = 0; i < loop->points.count; i++) {
        bounds = box_with(bounds, loop->points.at[i].place);
    }
    return bounds;
}

// `loops` has a spare one at its end.
static void add_loops(patch *job, charted_loop *loops, size_t count)
{
    charted_loop *winding[2] = {NULL, &loops[count]};
    rw_box largest = {{0, 0, 0}, {0, 0, 0}};
    for (size_t number = 0; number < count; number++) {
        charted_loop *loop = &loops[number];
        const rw_box bounds = bounds_of(loop);
        if (v3_square(loop->winding) > 0.25) {
            winding[winding[0] ? 1 : 0] = loop;
        } else if (loop->points.count > 0 &&
                   v3_distance(bounds.min, bounds.max) > v3_distance(largest.min, largest.max)) {
            largest = bounds;
        }
    }
    if (winding[0]) {
        add_band(job, winding[0], winding[1]);
        largest = solid_bounds(&job->flat);
    }
    // Holes go to the same turn of the surface as the outline.
    for (size_t number = 0; number < count; number++) {
        const charted_loop *loop = &loops[number];
        if (v3_square(loop->winding) <= 0.25 && loop->points.count > 0) {
            const rw_vec3 middle = v3_between(bounds_of(loop).min, bounds_of(loop).max, 0.5);
            add_run(job, loop, 0, loop->points.count,
                    v3_sub(unwrapped(&job->map, middle, v3_between(largest.min, largest.max, 0.5)), middle));
            solid_end_loop(&job->flat, false);
        }
    }
}

static void fill_with_nodes(patch *job)
{
    LIST(rw_vec3) nodes = {0};
    const rw_box bounds = solid_bounds(&job->flat);
    const int columns = (int)clamped(bounds.max.x - bounds.min.x + 1, 0, job->map.size[0] + 1);
    const int rows = (int)clamped(bounds.max.y - bounds.min.y + 1, 0, job->map.size[1] + 1);
    for (int i = 0; i < rows * columns; i++) {
        const int row = i / columns;
        job->flat.is_spoilt |= !list_add(&nodes, v3(ceil(bounds.min.x) + i % columns, ceil(bounds.min.y) + row, 0));
    }
    improve_triangles(&job->flat, nodes.at, nodes.count, NODE_MARGIN);
    free(nodes.at);
}

static void lift(patch *job, solid *made)
{
    solid *flat = &job->flat;
    double area = 0;
    for (size_t i = 0; i < flat->facets.count; i++) {
        area += facet_normal(flat, &flat->facets.at[i]).z;
    }
    if (area < 0) {
        solid_flip(flat, 0);
    }
    fill_with_nodes(job);
    for (size_t i = 0; !flat->is_spoilt && i < flat->points.count; i++) {
        flat->points.at[i] = i < job->lifted.count ? job->lifted.at[i] : chart_point(&job->map, flat->points.at[i]);
    }
    if (area < 0) {
        solid_flip(flat, 0);
    }
    solid_append(made, flat, &IDENTITY);
}

void solid_add_patch(solid *self, const surface_grid *grid, const path *loops, size_t count, bool is_reversed,
                     fineness fine)
{
    charted_loop *charted_loops = grid->nodes ? calloc(count + 1, sizeof *charted_loops) : NULL;
    if (!charted_loops) {
        self->is_spoilt = true;
        return;
    }
    patch job = {.map = chart_of(grid, fine), .is_reversed = is_reversed, .flat.paint = self->paint};
    for (size_t i = 0; i < count; i++) {
        chart_loop(&job, &loops[i], &charted_loops[i]);
    }
    if (count == 0) {
        add_whole_chart(&job);
    } else {
        add_loops(&job, charted_loops, count);
    }
    solid_end_face(&job.flat, true);
    lift(&job, self);
    for (size_t i = 0; i <= count; i++) {
        free(charted_loops[i].points.at);
    }
    free(charted_loops);
    free(job.lifted.at);
    solid_free(&job.flat);
}
