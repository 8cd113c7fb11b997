// Points, directions, axes, and where products stand: in each other's coordinates, or on a grid.
#include "shaper.h"

static bool read_coordinates(step_value list, rw_vec3 *found)
{
    double xyz[3] = {0};
    const size_t count = step_numbers(list, xyz, 3);
    *found = v3(xyz[0], xyz[1], xyz[2]);
    return count == 3 || (count == 2 && step_count(list) == 2);
}

bool read_point(shaper *self, entity point, rw_vec3 *found)
{
    return read_coordinates(kind_of(point) == IFC_CARTESIAN_POINT ? step_first(point->values) : NULL, found) ||
           flawed(self, point);
}

bool read_point_list(shaper *self, entity points, point_list *found)
{
    FOR_EACH_VALUE (item, attribute(points, 0)) {
        rw_vec3 point;
        if (!read_coordinates(item, &point)) {
            return flawed(self, points);
        }
        if (!list_add(found, point)) {
            return refuse(self, REFUSAL_MEMORY, points);
        }
    }
    return found->count > 0 || flawed(self, points);
}

rw_vec3 read_direction(entity direction, rw_vec3 fallback)
{
    double xyz[3] = {0};
    step_numbers(kind_of(direction) == IFC_DIRECTION ? step_first(direction->values) : NULL, xyz, 3);
    const rw_vec3 found = v3(xyz[0], xyz[1], xyz[2]);
    return v3_square(found) > 0 ? v3_unit(found) : fallback;
}

bool read_axes(shaper *self, entity axes, transform *found)
{
    *found = IDENTITY;
    if (!axes) {
        return true;
    }
    const ifc_kind kind = kind_of(axes);
    rw_vec3 origin;
    if ((kind != IFC_AXIS1_PLACEMENT && kind != IFC_AXIS2_PLACEMENT_2D && kind != IFC_AXIS2_PLACEMENT_3D) ||
        !read_point(self, child(self, axes, 0), &origin)) {
        return flawed(self, axes);
    }
    const bool is_flat = kind == IFC_AXIS2_PLACEMENT_2D;
    *found = transform_frame(origin, read_direction(is_flat ? NULL : child(self, axes, 1), IDENTITY.z),
                             read_direction(child(self, axes, is_flat ? 1 : 2), IDENTITY.x));
    return true;
}

bool read_operator(shaper *self, entity change, transform *found)
{
    enum { X, Y, ORIGIN, SCALE, Z };
    const ifc_kind kind = kind_of(change);
    const bool is_flat = kind == IFC_CARTESIAN_TRANSFORMATION_OPERATOR_2D ||
                         kind == IFC_CARTESIAN_TRANSFORMATION_OPERATOR_2D_NON_UNIFORM;
    rw_vec3 origin;
    if (!is_named(change, "IFCCARTESIANTRANSFORMATIONOPERATOR") ||
        !read_point(self, child(self, change, ORIGIN), &origin)) {
        return flawed(self, change);
    }
    // The y that is given only says on which side of x it lies, which is how a file mirrors.
    const rw_vec3 y = read_direction(child(self, change, Y), is_flat ? v3(0, 0, 0) : IDENTITY.y);
    const rw_vec3 x = read_direction(child(self, change, X), is_flat ? v3_cross(y, IDENTITY.z) : IDENTITY.x);
    *found = transform_frame(origin, read_direction(is_flat ? NULL : child(self, change, Z), IDENTITY.z), x);
    const double scale = step_number(attribute(change, SCALE), 1);
    const size_t more_scales = is_flat ? Z : Z + 1;
    const double mirror = v3_dot(found->y, y) < -1e-9 ? -1 : 1;
    found->x = v3_scale(found->x, scale);
    found->y = v3_scale(found->y, mirror * step_number(attribute(change, more_scales), scale));
    found->z = v3_scale(found->z, step_number(attribute(change, more_scales + 1), scale));
    return true;
}

// An axis's curve, moved to its left by the offset.
static bool read_grid_axis(shaper *self, entity axis, double offset, path *made)
{
    path curve = {0};
    const bool is_read = kind_of(child(self, axis, 1)) == IFC_LINE
                             ? read_curve_between(self, child(self, axis, 1), 0, 1, &curve)
                             : read_curve(self, child(self, axis, 1), &curve);
    if (step_is(attribute(axis, 2), ".F.")) {
        path_reverse(&curve);
    }
    path_add_offset(made, &curve, offset);
    free(curve.points.at);
    return is_read && !made->is_spoilt;
}

// Where two paths cross, or would if they went on straight: the crossing that is least far beyond its two pieces.
static bool find_crossing(const path *a, const path *b, rw_vec3 *found)
{
    enum { MAX_PAIRS = 10000000 };
    double least = HUGE_VAL;
    for (size_t i = 1; i < a->points.count && (uint64_t)a->points.count * b->points.count < MAX_PAIRS; i++) {
        for (size_t j = 1; j < b->points.count; j++) {
            const rw_vec3 along_a = v3_sub(a->points.at[i].at, a->points.at[i - 1].at);
            const rw_vec3 along_b = v3_sub(b->points.at[j].at, b->points.at[j - 1].at);
            const rw_vec3 apart = v3_sub(b->points.at[j - 1].at, a->points.at[i - 1].at);
            const double share_a = v3_cross(apart, along_b).z / v3_cross(along_a, along_b).z;
            const double share_b = v3_cross(apart, along_a).z / v3_cross(along_a, along_b).z;
            const double beyond = fabs(share_a - clamped(share_a, 0, 1)) + fabs(share_b - clamped(share_b, 0, 1));
            if (beyond < least) {
                least = beyond;
                *found = v3_along(a->points.at[i - 1].at, along_a, share_a);
            }
        }
    }
    return least < HUGE_VAL;
}

// In its grid's coordinates.
static bool read_intersection(shaper *self, entity crossing, rw_vec3 *found, entity *grid)
{
    double offsets[3] = {0};
    step_numbers(attribute(crossing, 1), offsets, 3);
    path axes[2] = {0};
    bool is_read = kind_of(crossing) == IFC_VIRTUAL_GRID_INTERSECTION;
    for (size_t i = 0; is_read && i < 2; i++) {
        entity axis = entity_at(self->file, step_item(attribute(crossing, 0), i));
        *grid = linked(self->file, axis, LINK_GRID);
        is_read = read_grid_axis(self, axis, offsets[i], &axes[i]);
    }
    is_read = is_read && find_crossing(&axes[0], &axes[1], found);
    found->z = offsets[2];
    free(axes[0].points.at);
    free(axes[1].points.at);
    return is_read || flawed(self, crossing);
}

static bool read_grid_placement(shaper *self, entity where, transform *found, entity *outer)
{
    // IFC4x3 put what it is relative to first.
    const size_t first = step_count(where->values) > 2 ? 1 : 0;
    entity grid = NULL;
    rw_vec3 origin = {0, 0, 0};
    if (!read_intersection(self, child(self, where, first), &origin, &grid)) {
        return false;
    }
    *outer = grid ? child(self, grid, PRODUCT_PLACEMENT) : NULL;
    entity towards = child(self, where, first + 1);
    rw_vec3 target = v3_add(origin, read_direction(towards, IDENTITY.x));
    if (kind_of(towards) == IFC_VIRTUAL_GRID_INTERSECTION && !read_intersection(self, towards, &target, &grid)) {
        return false;
    }
    *found = transform_frame(origin, IDENTITY.z, v3_sub(target, origin));
    return true;
}

static bool read_own_placement(shaper *self, entity where, transform *found, entity *outer)
{
    *outer = child(self, where, 0);
    switch (kind_of(where)) {
    case IFC_LOCAL_PLACEMENT:
        return child(self, where, 1) && read_axes(self, child(self, where, 1), found);
    case IFC_GRID_PLACEMENT:
        return read_grid_placement(self, where, found, outer);
    case IFC_LINEAR_PLACEMENT:
        // Its place along an alignment is not worked out, but a file may give the result as well.
        return child(self, where, 2) && read_axes(self, child(self, where, 2), found);
    default:
        return false;
    }
}

bool read_placement(shaper *self, entity where, transform *found)
{
    *found = IDENTITY;
    for (int depth = 0; where; depth++) {
        transform own;
        entity outer = NULL;
        if (depth == MAX_NESTING) {
            return refuse(self, REFUSAL_CYCLE, where);
        }
        if (!read_own_placement(self, where, &own, &outer) ||
            (!outer && step_is(attribute(where, 0), "#") && kind_of(where) == IFC_LOCAL_PLACEMENT)) {
            return flawed(self, where);
        }
        *found = transform_within(&own, *found);
        where = outer;
    }
    return true;
}
