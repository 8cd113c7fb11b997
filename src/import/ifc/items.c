// Hands each item of a representation to its family, and works out booleans and half-spaces.
#include "import/solid/boolean.h"
#include "shaper.h"
#include "styles.h"

typedef LIST(solid) solid_list;

static bool is_boolean(entity item)
{
    return kind_of(item) == IFC_BOOLEAN_RESULT || kind_of(item) == IFC_BOOLEAN_CLIPPING_RESULT;
}

static bool is_half_space(entity item)
{
    const ifc_kind kind = kind_of(item);
    return kind == IFC_HALF_SPACE_SOLID || kind == IFC_BOXED_HALF_SPACE || kind == IFC_POLYGONAL_BOUNDED_HALF_SPACE;
}

static boolean_operation operation_of(entity item)
{
    if (step_is(attribute(item, 0), ".UNION.")) {
        return BOOLEAN_UNION;
    }
    return step_is(attribute(item, 0), ".INTERSECTION.") ? BOOLEAN_INTERSECTION : BOOLEAN_DIFFERENCE;
}

// What a half-space has to cover.
typedef struct {
    rw_vec3 centre;
    double radius;
} reach;

static rw_vec3 in_frame(const transform *frame, rw_vec3 point)
{
    const transform back = transform_undone(frame);
    return transform_point(&back, point);
}

static bool add_boundary_prism(shaper *self, entity item, reach host, solid *made)
{
    transform frame;
    path outline = {0};
    profile boundary = {0};
    outline.is_spoilt =
        !read_axes(self, child(self, item, 2), &frame) || !read_curve(self, child(self, item, 3), &outline);
    profile_add(&boundary, &outline, LOOP_OUTLINE, self->fine);
    transform ends[2] = {frame, frame};
    const double middle = in_frame(&frame, host.centre).z;
    ends[0].origin = v3_along(frame.origin, frame.z, middle - host.radius);
    ends[1].origin = v3_along(frame.origin, frame.z, middle + host.radius);
    solid_loft(made, &boundary, ends[0], &boundary, ends[1]);
    profile_free(&boundary);
    return !made->is_spoilt;
}

// A box stands in for it, which reaches beyond the host on every side but the plane's.
static bool add_half_space(shaper *self, entity item, reach host, solid *made)
{
    entity plane = child(self, item, 0);
    transform frame;
    if (kind_of(plane) != IFC_PLANE || !read_axes(self, child(self, plane, 0), &frame)) {
        return flawed(self, plane ? plane : item);
    }
    const double side = 4 * host.radius;
    const rw_vec3 centre = in_frame(&frame, host.centre);
    const double depth = (step_is(attribute(item, 1), ".T.") ? -1 : 1) * (fabs(centre.z) + side);
    frame.origin = transform_point(&frame, v3(centre.x - side / 2, centre.y - side / 2, 0));
    if (kind_of(item) != IFC_POLYGONAL_BOUNDED_HALF_SPACE) {
        solid_add_box(made, &frame, v3(side, side, depth));
        return true;
    }
    solid both[2] = {0};
    solid_add_box(&both[1], &frame, v3(side, side, depth));
    const bool is_read = add_boundary_prism(self, item, host, &both[0]);
    solid_combine(made, BOOLEAN_INTERSECTION, both, 2, self->fine.metre);
    solid_free(&both[0]);
    solid_free(&both[1]);
    return is_read || flawed(self, item);
}

// An operand that cannot be built is left out, since a wall that is not clipped is better than no wall.
static void add_operand(shaper *self, entity item, solid_list *operands)
{
    const rw_box bounds = solid_bounds(&operands->at[0]);
    const reach host = {v3_between(bounds.min, bounds.max, 0.5),
                        v3_distance(bounds.min, bounds.max) + self->fine.metre};
    solid next = {.paint = operands->at[0].paint};
    const bool is_built = is_half_space(item) ? add_half_space(self, item, host, &next) : add_item(self, item, &next);
    if (!is_built || next.is_spoilt || !(list_add(operands, next) || refuse(self, REFUSAL_MEMORY, item))) {
        flawed(self, item);
        solid_free(&next);
    }
}

// A wall may be clipped hundreds of times, each result the first operand of the next. Such a chain is one operation.
static bool add_boolean(shaper *self, entity item, solid *made)
{
    const boolean_operation operation = operation_of(item);
    solid first = {.paint = made->paint};
    entity innermost = item;
    for (size_t length = 0; is_boolean(innermost) && operation_of(innermost) == operation; length++) {
        if (length > self->file->step.entities.count) {
            return refuse(self, REFUSAL_CYCLE, innermost);
        }
        first.paint = paint_of_item(self->file, innermost, first.paint);
        innermost = child(self, innermost, 1);
    }
    solid_list operands = {0};
    if (!add_item(self, innermost, &first) || !list_add(&operands, first)) {
        solid_free(&first);
        return false;
    }
    for (entity link = item; link != innermost; link = child(self, link, 1)) {
        if (child(self, link, 2)) {
            add_operand(self, child(self, link, 2), &operands);
        } else {
            flawed(self, link);
        }
    }
    if (!add_combined(self, operation, operands.at, operands.count, made)) {
        flawed(self, item);
    }
    for (size_t i = 0; i < operands.count; i++) {
        solid_free(&operands.at[i]);
    }
    free(operands.at);
    return true;
}

bool add_combined(const shaper *self, boolean_operation operation, solid *operands, size_t count, solid *made)
{
    solid result = {0};
    solid_combine(&result, operation, operands, count, self->fine.metre);
    const bool is_combined = !result.is_spoilt;
    solid_append(made, is_combined ? &result : &operands[0], &IDENTITY);
    solid_free(&result);
    return is_combined;
}

bool is_only_lines(entity item)
{
    const ifc_kind kind = kind_of(item);
    return kind == IFC_CARTESIAN_POINT || kind == IFC_GEOMETRIC_CURVE_SET ||
           (kind >= IFC_LINE && kind <= IFC_INTERSECTION_CURVE);
}

static bool add_by_family(shaper *self, entity item, solid *made)
{
    const ifc_kind kind = kind_of(item);
    if (kind >= IFC_EXTRUDED_AREA_SOLID && kind <= IFC_SECTIONED_SPINE) {
        return add_swept_solid(self, item, made);
    }
    if (kind >= IFC_BLOCK && kind <= IFC_SPHERE) {
        return add_primitive(self, item, made);
    }
    if (kind >= IFC_FACETED_BREP && kind <= IFC_ADVANCED_FACE) {
        return add_brep(self, item, made);
    }
    if (kind >= IFC_TRIANGULATED_FACE_SET && kind <= IFC_POLYGONAL_FACE_SET) {
        return add_face_set(self, item, made);
    }
    if (kind == IFC_CSG_SOLID) {
        return add_item(self, child(self, item, 0), made);
    }
    if (kind == IFC_GEOMETRIC_SET) {
        bool is_built = true;
        FOR_EACH_VALUE (value, attribute(item, 0)) {
            entity member = entity_at(self->file, value);
            is_built &= is_only_lines(member) || add_item(self, member, made);
        }
        return is_built;
    }
    return is_boolean(item) ? add_boolean(self, item, made) : add_surface(self, item, made);
}

bool add_item(shaper *self, entity item, solid *made)
{
    if (!enter(self, item)) {
        return false;
    }
    const uint32_t outer_paint = made->paint;
    made->paint = paint_of_item(self->file, item, outer_paint);
    const bool is_built = add_by_family(self, item, made) && !made->is_spoilt;
    made->paint = outer_paint;
    return leave(self, item, is_built);
}
