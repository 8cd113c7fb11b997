// Blocks, pyramids, cylinders, cones and spheres.
#include "import/solid/seams.h"
#include "shaper.h"

// From a base on the frame's XY plane up to a copy of it, or to a point.
static void add_upright(const shaper *self, const profile *base, const transform *frame, rw_vec3 top, bool is_pointed,
                        solid *made)
{
    transform end = is_pointed ? (transform){0} : *frame;
    end.origin = transform_point(frame, top);
    solid_loft(made, base, *frame, base, end);
    solid_weld(made, SAME_POINT * self->fine.metre);
}

static void add_pyramid(const shaper *self, const transform *frame, rw_vec3 size, profile *base, solid *made)
{
    path outline = {0};
    path_add(&outline, v3(0, 0, 0), false);
    path_add(&outline, v3(size.x, 0, 0), false);
    path_add(&outline, v3(size.x, size.y, 0), false);
    path_add(&outline, v3(0, size.y, 0), false);
    profile_add(base, &outline, LOOP_OUTLINE, self->fine);
    add_upright(self, base, frame, v3(size.x / 2, size.y / 2, size.z), true, made);
}

static void add_sphere(const shaper *self, const transform *frame, double radius, solid *made)
{
    solid ball = {.paint = made->paint};
    profile half = {0};
    path outline = {0};
    path_add_arc(&outline, &(transform){.x = {radius, 0, 0}, .y = {0, radius, 0}}, -PI / 2, PI / 2, self->fine);
    profile_add(&half, &outline, LOOP_OUTLINE, self->fine);
    solid_revolve(&ball, &half, &half, v3(0, 0, 0), IDENTITY.y, 2 * PI, self->fine);
    solid_append(made, &ball, frame);
    profile_free(&half);
    solid_free(&ball);
}

bool add_primitive(shaper *self, entity item, solid *made)
{
    const ifc_kind kind = kind_of(item);
    const rw_vec3 size = v3(measure(item, 1), measure(item, 2), measure(item, 3));
    transform frame = IDENTITY;
    if (size.x <= 0 || !(kind == IFC_BOUNDING_BOX ? read_point(self, child(self, item, 0), &frame.origin)
                                                  : read_axes(self, child(self, item, 0), &frame))) {
        return false;
    }
    profile base = {0};
    if (kind == IFC_BLOCK || kind == IFC_BOUNDING_BOX) {
        solid_add_box(made, &frame, size);
    } else if (kind == IFC_RECTANGULAR_PYRAMID) {
        add_pyramid(self, &frame, size, &base, made);
    } else if (kind == IFC_SPHERE) {
        add_sphere(self, &frame, size.x, made);
    } else {
        // A cylinder and a cone give their height, and then their radius.
        profile_add_circle(&base, size.y, LOOP_OUTLINE, self->fine);
        add_upright(self, &base, &frame, v3(0, 0, size.x), kind == IFC_RIGHT_CIRCULAR_CONE, made);
    }
    profile_free(&base);
    return true;
}
