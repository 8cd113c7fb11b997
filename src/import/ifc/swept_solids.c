// Extrusions, revolutions and sweeps, tapered or not.
#include "import/solid/seams.h"
#include "shaper.h"

// The attributes of every swept area.
enum { AREA, POSITION, END_AREA = 4 };

// Profiles that are joined to each other need the same number of points, whatever their sizes.
static const double LIKE_STEP = 2 * PI / 32;

typedef struct {
    profile start, tapered;
    const profile *end; // one of those
    solid local;
} swept_area;

static bool read_areas(shaper *self, entity item, swept_area *sweep)
{
    const bool is_tapered =
        kind_of(item) == IFC_EXTRUDED_AREA_SOLID_TAPERED || kind_of(item) == IFC_REVOLVED_AREA_SOLID_TAPERED;
    const fineness usual = self->fine;
    if (is_tapered) {
        self->fine.fixed_step = LIKE_STEP;
    }
    sweep->end = is_tapered ? &sweep->tapered : &sweep->start;
    const bool is_read = read_profile(self, child(self, item, AREA), &sweep->start) &&
                         (!is_tapered || read_profile(self, child(self, item, END_AREA), &sweep->tapered));
    self->fine = usual;
    if (is_read) {
        profile_match(&sweep->start, &sweep->tapered);
        profile_match(&sweep->tapered, &sweep->start);
    }
    return is_read;
}

static bool extrude(shaper *self, entity item, swept_area *sweep)
{
    transform top = IDENTITY;
    top.origin = v3_scale(read_direction(child(self, item, 2), v3(0, 0, 0)), measure(item, 3));
    solid_loft(&sweep->local, &sweep->start, IDENTITY, sweep->end, top);
    if (sweep->end != &sweep->start) {
        solid_weld(&sweep->local, SAME_POINT * self->fine.metre);
    }
    return v3_square(top.origin) > 0;
}

static bool revolve(shaper *self, entity item, swept_area *sweep)
{
    transform axis;
    const double angle = measure(item, 3) * self->file->radians;
    if (!read_axes(self, child(self, item, 2), &axis) || angle == 0) {
        return false;
    }
    solid_revolve(&sweep->local, &sweep->start, sweep->end, axis.origin, axis.z, angle, self->fine);
    return true;
}

// A profile's x follows the normal of the surface that its path lies on.
static bool read_guide(shaper *self, entity reference, sweep_guide *guide)
{
    const ifc_kind kind = kind_of(reference);
    if (kind == IFC_DIRECTION) {
        *guide = (sweep_guide){.kind = GUIDE_FIXED, .direction = read_direction(reference, IDENTITY.x)};
        return true;
    }
    const bool is_extruded = kind == IFC_SURFACE_OF_LINEAR_EXTRUSION;
    transform frame;
    if (!(is_extruded || kind == IFC_PLANE || kind == IFC_CYLINDRICAL_SURFACE) ||
        !read_axes(self, child(self, reference, is_extruded ? 1 : 0), &frame)) {
        return flawed(self, reference);
    }
    *guide = (sweep_guide){kind == IFC_PLANE ? GUIDE_FIXED : GUIDE_RADIAL, frame.z, frame.origin};
    if (is_extruded) {
        guide->kind = GUIDE_ACROSS;
        guide->direction = transform_direction(&frame, read_direction(child(self, reference, 2), IDENTITY.z));
    }
    return true;
}

static bool read_directrix(shaper *self, entity item, size_t curve_at, path *made)
{
    enum { START = 3, END };
    entity curve = child(self, item, curve_at);
    const double start = step_number(attribute(item, START), (double)NAN);
    const double end = step_number(attribute(item, END), (double)NAN);
    // By the schema that is the first segment, but exporters write it for the whole.
    const bool is_whole = kind_of(curve) == IFC_POLYLINE && start == 0 && end == 1;
    return read_curve_between(self, curve, start, is_whole ? (double)NAN : end, made);
}

static bool sweep_along(shaper *self, entity item, swept_area *sweep)
{
    path along = {0};
    sweep_guide guide = {0};
    const bool is_read = read_directrix(self, item, 2, &along) && read_guide(self, child(self, item, 5), &guide);
    if (is_read) {
        solid_sweep(&sweep->local, &sweep->start, &along, guide, self->fine);
    }
    free(along.points.at);
    return is_read;
}

static bool add_swept_area(shaper *self, entity item, bool (*build)(shaper *, entity, swept_area *), solid *made)
{
    swept_area sweep = {.local.paint = made->paint};
    transform frame;
    const bool is_built = read_axes(self, child(self, item, POSITION), &frame) && read_areas(self, item, &sweep) &&
                          build(self, item, &sweep);
    if (is_built) {
        solid_append(made, &sweep.local, &frame);
    }
    profile_free(&sweep.start);
    profile_free(&sweep.tapered);
    solid_free(&sweep.local);
    return is_built;
}

static void round_corners(path *chain, double radius, fineness fine)
{
    path rounded = {0};
    const path_point *at = chain->points.at;
    for (size_t i = 0, count = chain->points.count; i < count; i++) {
        if (i == 0 || i + 1 == count) {
            path_add(&rounded, at[i].at, false);
        } else {
            path_add_fillet(&rounded, at[i - 1].at, at[i].at, at[i + 1].at, radius, fine);
        }
    }
    free(chain->points.at);
    *chain = rounded;
}

static bool add_swept_disc(shaper *self, entity item, solid *made)
{
    enum { DIRECTRIX, RADIUS, INNER_RADIUS, FILLET_RADIUS = 5 };
    const double radius = measure(item, RADIUS);
    path along = {0};
    profile disc = {0};
    const bool is_read = radius > 0 && read_directrix(self, item, DIRECTRIX, &along);
    if (is_read) {
        if (measure(item, FILLET_RADIUS) > 0) {
            round_corners(&along, measure(item, FILLET_RADIUS), self->fine);
        }
        profile_add_circle(&disc, radius, LOOP_OUTLINE, self->fine);
        if (measure(item, INNER_RADIUS) > 0 && measure(item, INNER_RADIUS) < radius) {
            profile_add_bore(&disc, measure(item, INNER_RADIUS), radius, self->fine);
        }
        solid_sweep(made, &disc, &along, (sweep_guide){.kind = GUIDE_UNTWISTED}, self->fine);
    }
    profile_free(&disc);
    free(along.points.at);
    return is_read;
}

// Straight from each section to the next.
static bool add_sectioned_spine(shaper *self, entity item, solid *made)
{
    const fineness usual = self->fine;
    self->fine.fixed_step = LIKE_STEP;
    profile before = {0};
    transform from = IDENTITY;
    bool is_read = true;
    step_value axes = step_first(attribute(item, 2));
    for (step_value section = step_first(attribute(item, 1)); section && is_read; section = step_next(section)) {
        profile next = {0};
        transform to = IDENTITY;
        is_read = axes && read_profile(self, entity_at(self->file, section), &next) &&
                  read_axes(self, entity_at(self->file, axes), &to);
        if (is_read && before.loops.count > 0) {
            solid_loft(made, &before, from, &next, to);
        }
        profile_free(&before);
        before = next;
        from = to;
        axes = step_next(axes);
    }
    profile_free(&before);
    self->fine = usual;
    return is_read;
}

bool add_swept_solid(shaper *self, entity item, solid *made)
{
    switch (kind_of(item)) {
    case IFC_EXTRUDED_AREA_SOLID:
    case IFC_EXTRUDED_AREA_SOLID_TAPERED:
        return add_swept_area(self, item, extrude, made);
    case IFC_REVOLVED_AREA_SOLID:
    case IFC_REVOLVED_AREA_SOLID_TAPERED:
        return add_swept_area(self, item, revolve, made);
    case IFC_SURFACE_CURVE_SWEPT_AREA_SOLID:
    case IFC_FIXED_REFERENCE_SWEPT_AREA_SOLID:
    case IFC_DIRECTRIX_DERIVED_REFERENCE_SWEPT_AREA_SOLID:
        return add_swept_area(self, item, sweep_along, made);
    case IFC_SWEPT_DISK_SOLID:
    case IFC_SWEPT_DISK_SOLID_POLYGONAL:
        return add_swept_disc(self, item, made);
    case IFC_SECTIONED_SPINE:
        return add_sectioned_spine(self, item, made);
    default:
        return false;
    }
}
