// Planes and curved surfaces: whole, or as much of one as a face's loops take.
#include "shaper.h"

static const rw_vec3 ZERO = {0, 0, 0};

// The least and the greatest distance along a direction, as x and y.
static rw_vec3 extent_along(const path *chains, size_t count, rw_vec3 direction)
{
    rw_vec3 extent = {HUGE_VAL, -HUGE_VAL, 0};
    for (size_t number = 0; number < count; number++) {
        const path *chain = &chains[number];
        for (size_t i = 0; i < chain->points.count; i++) {
            extent.x = lesser(extent.x, v3_dot(chain->points.at[i].at, direction));
            extent.y = greater(extent.y, v3_dot(chain->points.at[i].at, direction));
        }
    }
    return extent;
}

// An extrusion has no ends, so it is made just long enough for the loops.
static void extrude_over(surface_grid *grid, const path *curve, rw_vec3 direction, const path *loops, size_t count)
{
    const rw_vec3 wanted = extent_along(loops, count, direction);
    const rw_vec3 own = extent_along(curve, 1, direction);
    if (count > 0) {
        grid_from_extrusion(grid, curve, v3_scale(direction, wanted.x - own.y), v3_scale(direction, wanted.y - own.x));
    }
}

// The curve of a swept surface, in the surface's place.
static bool read_swept_curve(shaper *self, entity surface, const transform *frame, path *curve)
{
    entity definition = child(self, surface, 0);
    profile shape = {0};
    bool is_read = false;
    if (is_named(definition, "IFCARBITRARY")) {
        is_read = read_curve(self, child(self, definition, 2), curve);
    } else if (read_profile(self, definition, &shape) && shape.loops.count > 0) {
        path_append(curve, &shape.loops.at[0].chain, self->fine);
        path_add(curve, shape.loops.at[0].chain.points.at[0].at, false);
        is_read = true;
    }
    profile_free(&shape);
    path_move(curve, frame);
    return is_read;
}

static void sample_swept(shaper *self, entity surface, const path *loops, size_t count, path *curve, surface_grid *grid)
{
    transform frame;
    transform axis;
    if (!read_axes(self, child(self, surface, 1), &frame) || !read_swept_curve(self, surface, &frame, curve)) {
        return;
    }
    if (kind_of(surface) == IFC_SURFACE_OF_LINEAR_EXTRUSION) {
        const rw_vec3 direction = transform_direction(&frame, read_direction(child(self, surface, 2), IDENTITY.z));
        if (count == 0) {
            grid_from_extrusion(grid, curve, ZERO, v3_scale(direction, measure(surface, 3)));
        }
        extrude_over(grid, curve, direction, loops, count);
    } else if (read_axes(self, child(self, surface, 2), &axis)) {
        axis = transform_within(&frame, axis);
        grid_from_revolution(grid, curve, axis.origin, axis.z, self->fine);
    }
}

static void sample_round(shaper *self, entity surface, const path *loops, size_t count, path *curve, surface_grid *grid)
{
    transform frame;
    const double radius = measure(surface, 1);
    if (!read_axes(self, child(self, surface, 0), &frame) || radius <= 0) {
        return;
    }
    if (kind_of(surface) == IFC_CYLINDRICAL_SURFACE) {
        path_add_arc(curve, &(transform){v3_scale(frame.x, radius), v3_scale(frame.y, radius), ZERO, frame.origin}, 0,
                     2 * PI, self->fine);
        extrude_over(grid, curve, frame.z, loops, count);
        return;
    }
    if (kind_of(surface) == IFC_SPHERICAL_SURFACE) {
        path_add_arc(curve, &(transform){v3_scale(frame.x, radius), v3_scale(frame.z, radius), ZERO, frame.origin},
                     -PI / 2, PI / 2, self->fine);
    } else {
        const double minor = measure(surface, 2);
        const rw_vec3 centre = v3_along(frame.origin, frame.x, radius);
        path_add_arc(curve, &(transform){v3_scale(frame.x, minor), v3_scale(frame.z, minor), ZERO, centre}, 0, 2 * PI,
                     self->fine);
    }
    grid_from_revolution(grid, curve, frame.origin, frame.z, self->fine);
}

static bool add_flat_face(const path *loops, size_t count, solid *made)
{
    for (size_t number = 0; number < count; number++) {
        const path *loop = &loops[number];
        for (size_t i = 0; i < loop->points.count; i++) {
            solid_add_corner(made, solid_add_point(made, loop->points.at[i].at));
        }
        solid_end_loop(made, false);
    }
    solid_end_face(made, false);
    return count > 0;
}

static bool add_part_of(shaper *self, entity surface, const path *loops, size_t count, bool is_reversed, solid *made)
{
    surface_grid grid = {0};
    path curve = {0};
    switch (kind_of(surface)) {
    case IFC_PLANE:
        return add_flat_face(loops, count, made);
    case IFC_RECTANGULAR_TRIMMED_SURFACE:
    case IFC_CURVE_BOUNDED_PLANE:
        return count > 0 && add_bounded_surface(self, child(self, surface, 0), loops, count, is_reversed, made);
    case IFC_CYLINDRICAL_SURFACE:
    case IFC_SPHERICAL_SURFACE:
    case IFC_TOROIDAL_SURFACE:
        sample_round(self, surface, loops, count, &curve, &grid);
        break;
    case IFC_SURFACE_OF_LINEAR_EXTRUSION:
    case IFC_SURFACE_OF_REVOLUTION:
        sample_swept(self, surface, loops, count, &curve, &grid);
        break;
    case IFC_BSPLINE_SURFACE_WITH_KNOTS:
    case IFC_RATIONAL_BSPLINE_SURFACE_WITH_KNOTS:
        read_spline_surface(self, surface, &grid);
        break;
    default:
        break;
    }
    const bool is_sampled = grid.nodes != NULL;
    if (is_sampled) {
        solid_add_patch(made, &grid, loops, count, is_reversed, self->fine);
    }
    free(grid.nodes);
    free(curve.points.at);
    return is_sampled;
}

bool add_bounded_surface(shaper *self, entity surface, const path *loops, size_t count, bool is_reversed, solid *made)
{
    return enter(self, surface) && leave(self, surface, add_part_of(self, surface, loops, count, is_reversed, made));
}

static bool add_plane_loop(shaper *self, entity curve, const transform *frame, solid *made)
{
    path loop = {0};
    const bool is_read = read_curve(self, curve, &loop);
    for (size_t i = path_is_closed(&loop, self->fine) ? 1 : 0; i < loop.points.count; i++) {
        solid_add_corner(made, solid_add_point(made, transform_point(frame, loop.points.at[i].at)));
    }
    solid_end_loop(made, false);
    free(loop.points.at);
    return is_read;
}

static bool add_bounded_plane(shaper *self, entity item, solid *made)
{
    entity plane = child(self, item, 0);
    transform frame;
    bool is_read = kind_of(plane) == IFC_PLANE && read_axes(self, child(self, plane, 0), &frame);
    if (is_read && kind_of(item) == IFC_CURVE_BOUNDED_PLANE) {
        is_read = add_plane_loop(self, child(self, item, 1), &frame, made);
        FOR_EACH_VALUE (hole, attribute(item, 2)) {
            is_read = is_read && add_plane_loop(self, entity_at(self->file, hole), &frame, made);
        }
    } else if (is_read) {
        enum { U1 = 1, V1, U2, V2 };
        const size_t corners[4][2] = {{U1, V1}, {U2, V1}, {U2, V2}, {U1, V2}};
        for (size_t i = 0; i < 4; i++) {
            const rw_vec3 corner = v3(measure(item, corners[i][0]), measure(item, corners[i][1]), 0);
            solid_add_corner(made, solid_add_point(made, transform_point(&frame, corner)));
        }
        solid_end_loop(made, false);
    }
    solid_end_face(made, false);
    return is_read;
}

bool add_surface(shaper *self, entity item, solid *made)
{
    if (kind_of(item) == IFC_CURVE_BOUNDED_PLANE || kind_of(item) == IFC_RECTANGULAR_TRIMMED_SURFACE) {
        return add_bounded_plane(self, item, made);
    }
    return add_part_of(self, item, NULL, 0, false, made);
}
