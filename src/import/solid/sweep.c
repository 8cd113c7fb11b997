// Every sweep is a row of sections, each a copy of the profile, with bands of facets between them and a lid at each
// end.
#include "sweep.h"
#include "seams.h"

void profile_free(profile *self)
{
    for (size_t i = 0; i < self->loops.count; i++) {
        free(self->loops.at[i].chain.points.at);
    }
    free(self->loops.at);
    *self = (profile){0};
}

// Outlines go anticlockwise and holes clockwise, so that all the sides of a solid face the same way.
static void wind(profile_loop *loop)
{
    const path_point *at = loop->chain.points.at;
    double area = 0;
    for (size_t i = 2; i < loop->chain.points.count; i++) {
        area += area_normal((rw_vec3[]){at[0].at, at[i - 1].at, at[i].at}).z;
    }
    if (loop->kind != LOOP_OPEN && (area < 0) != (loop->kind == LOOP_HOLE)) {
        // The first point stays first, since a taper joins the points of two profiles in order.
        path rest = {.points = {loop->chain.points.at + 1, loop->chain.points.count - 1, 0}};
        path_reverse(&rest);
    }
}

void profile_add(profile *self, path *chain, loop_kind kind, fineness fine)
{
    if (kind != LOOP_OPEN && path_is_closed(chain, fine)) {
        chain->points.count--;
    }
    const bool has_points = chain->points.count >= (kind == LOOP_OPEN ? 2u : 3u);
    if (has_points && !chain->is_spoilt && list_add(&self->loops, (profile_loop){*chain, kind})) {
        wind(list_last(&self->loops));
    } else {
        // A hole that is only a line takes nothing away.
        self->is_spoilt |= has_points || chain->is_spoilt || kind != LOOP_HOLE;
        free(chain->points.at);
    }
    *chain = (path){0};
}

void profile_add_circle(profile *self, double radius, loop_kind kind, fineness fine)
{
    path circle = {0};
    path_add_arc(&circle, &(transform){.x = {radius, 0, 0}, .y = {0, radius, 0}}, 0, 2 * PI, fine);
    profile_add(self, &circle, kind, fine);
}

void profile_add_bore(profile *self, double radius, double outer_radius, fineness fine)
{
    fine.fixed_step = 2 * PI / (double)arc_pieces(fine, outer_radius, 2 * PI);
    profile_add_circle(self, radius, LOOP_HOLE, fine);
}

void profile_move(profile *self, size_t first, const transform *move)
{
    for (size_t i = first; i < self->loops.count; i++) {
        path_move(&self->loops.at[i].chain, move);
        wind(&self->loops.at[i]);
    }
}

static rw_vec3 middle_of(const path *chain)
{
    rw_box bounds = NO_BOX;
    for (size_t i = 0; i < chain->points.count; i++) {
        bounds = box_with(bounds, chain->points.at[i].at);
    }
    return v3_between(bounds.min, bounds.max, 0.5);
}

// A point is repeated for as long as the longer path's points are nearer to it than to the next.
static void lengthen(path *chain, const path *longer)
{
    const path_point *at = chain->points.at;
    const rw_vec3 shift = v3_sub(middle_of(chain), middle_of(longer));
    path made = {0};
    for (size_t i = 0, own = 0; i < longer->points.count; i++) {
        const rw_vec3 facing = v3_add(longer->points.at[i].at, shift);
        const size_t left = chain->points.count - 1 - own;
        if (i > 0 && left > 0 &&
            (left == longer->points.count - i ||
             v3_distance(at[own + 1].at, facing) < v3_distance(at[own].at, facing))) {
            own++;
        }
        made.is_spoilt |= !list_add(&made.points, at[own]);
    }
    free(chain->points.at);
    *chain = made;
}

void profile_match(profile *self, const profile *other)
{
    for (size_t i = 0; i < self->loops.count && i < other->loops.count; i++) {
        path *chain = &self->loops.at[i].chain;
        if (chain->points.count < other->loops.at[i].chain.points.count) {
            lengthen(chain, &other->loops.at[i].chain);
            self->is_spoilt |= chain->is_spoilt;
        }
    }
}

typedef struct {
    solid *made;
    const profile *start, *end;
    uint32_t size; // of a section, in points
    uint32_t first_point;
    size_t first_facet;
    uint32_t sections;
    bool was_smooth; // the last section
} sweeper;

static sweeper begin_sweep(solid *made, const profile *start, const profile *end)
{
    sweeper sweep = {made, start, end, .first_point = (uint32_t)made->points.count, .first_facet = made->facets.count};
    made->is_spoilt |=
        start->is_spoilt || end->is_spoilt || start->loops.count == 0 || start->loops.count != end->loops.count;
    for (size_t i = 0; !made->is_spoilt && i < start->loops.count; i++) {
        made->is_spoilt |= start->loops.at[i].chain.points.count != end->loops.at[i].chain.points.count;
        sweep.size += (uint32_t)start->loops.at[i].chain.points.count;
    }
    return sweep;
}

// Between the sections whose first points these are.
static void add_band(const sweeper *sweep, uint32_t from, uint32_t to, bool is_bent)
{
    for (size_t l = 0; l < sweep->start->loops.count; l++) {
        const profile_loop *loop = &sweep->start->loops.at[l];
        const uint32_t count = (uint32_t)loop->chain.points.count;
        for (uint32_t i = 0; i < (loop->kind == LOOP_OPEN ? count - 1 : count); i++) {
            const uint32_t next = (i + 1) % count;
            const bool is_curved =
                is_bent || loop->chain.points.at[i].is_smooth || loop->chain.points.at[next].is_smooth;
            solid_add_facet(sweep->made, from + i, from + next, to + next, is_curved);
            solid_add_facet(sweep->made, from + i, to + next, to + i, is_curved);
        }
        from += count;
        to += count;
    }
}

// `share` is of the way from the first profile to the last.
static void add_section(sweeper *sweep, const transform *frame, double share, bool is_smooth)
{
    if (sweep->made->is_spoilt) {
        return;
    }
    const uint32_t first = (uint32_t)sweep->made->points.count;
    for (size_t l = 0; l < sweep->start->loops.count; l++) {
        const path *from = &sweep->start->loops.at[l].chain;
        const path *to = &sweep->end->loops.at[l].chain;
        for (size_t i = 0; i < from->points.count; i++) {
            solid_add_point(sweep->made,
                            transform_point(frame, v3_between(from->points.at[i].at, to->points.at[i].at, share)));
        }
    }
    if (sweep->sections++ > 0) {
        add_band(sweep, first - sweep->size, first, is_smooth || sweep->was_smooth);
    }
    sweep->was_smooth = is_smooth;
}

static void add_lid(const sweeper *sweep, uint32_t first, bool is_reversed)
{
    const profile *shape = sweep->start;
    for (size_t l = 0; l < shape->loops.count; l++) {
        const uint32_t count = (uint32_t)shape->loops.at[l].chain.points.count;
        for (uint32_t i = 0; shape->loops.at[l].kind != LOOP_OPEN && i < count; i++) {
            solid_add_corner(sweep->made, first + i);
        }
        solid_end_loop(sweep->made, is_reversed);
        if (l + 1 == shape->loops.count || shape->loops.at[l + 1].kind != LOOP_HOLE) {
            solid_end_face(sweep->made, false);
        }
        first += count;
    }
}

static void end_sweep(const sweeper *sweep, bool is_ring)
{
    if (sweep->made->is_spoilt) {
        return;
    }
    const uint32_t last = (uint32_t)sweep->made->points.count - sweep->size;
    if (is_ring) {
        add_band(sweep, last, sweep->first_point, sweep->was_smooth);
    } else {
        add_lid(sweep, sweep->first_point, true);
        add_lid(sweep, last, false);
    }
    if (solid_volume(sweep->made, sweep->first_facet) < 0) {
        solid_flip(sweep->made, sweep->first_facet);
    }
}

void solid_loft(solid *self, const profile *start, transform from, const profile *end, transform to)
{
    sweeper sweep = begin_sweep(self, start, end);
    add_section(&sweep, &from, 0, false);
    add_section(&sweep, &to, 1, false);
    end_sweep(&sweep, false);
}

void solid_revolve(solid *self, const profile *start, const profile *end, rw_vec3 point, rw_vec3 axis, double radians,
                   fineness fine)
{
    // Exporters round a full turn to as few as four digits.
    static const double FULL_TURN = 2 * PI - 1e-3;
    double radius = 0;
    for (size_t l = 0; l < start->loops.count; l++) {
        const path *chain = &start->loops.at[l].chain;
        for (size_t i = 0; i < chain->points.count; i++) {
            radius = greater(radius, v3_length(v3_cross(v3_sub(chain->points.at[i].at, point), axis)));
        }
    }
    const bool is_ring = fabs(radians) > FULL_TURN && start == end;
    const double turn = is_ring ? 2 * PI : clamped(radians, -2 * PI, 2 * PI);
    const size_t pieces = arc_pieces(fine, radius, turn);
    sweeper sweep = begin_sweep(self, start, end);
    for (size_t i = 0; i < (is_ring ? pieces : pieces + 1); i++) {
        const double share = (double)i / (double)pieces;
        const transform frame = transform_about(point, axis, turn * share);
        add_section(&sweep, &frame, share, true);
    }
    end_sweep(&sweep, is_ring);
    solid_weld(self, SAME_POINT * fine.metre); // where the profile touches the axis
}

// Turns a vector by the least turn that takes one direction to another: two reflections.
static rw_vec3 carried(rw_vec3 vector, rw_vec3 from, rw_vec3 to)
{
    const rw_vec3 between = v3_unit(v3_add(from, to));
    const rw_vec3 once = v3_along(vector, between, -2 * v3_dot(vector, between));
    return v3_along(once, to, -2 * v3_dot(once, to));
}

static rw_vec3 guided_x(sweep_guide guide, rw_vec3 at, rw_vec3 tangent, rw_vec3 untwisted)
{
    const rw_vec3 from_axis = v3_sub(at, guide.point);
    rw_vec3 x = untwisted;
    if (guide.kind == GUIDE_FIXED) {
        x = guide.direction;
    } else if (guide.kind == GUIDE_ACROSS) {
        x = v3_cross(tangent, guide.direction);
    } else if (guide.kind == GUIDE_RADIAL) {
        x = v3_along(from_axis, guide.direction, -v3_dot(from_axis, guide.direction));
    }
    // Where the path runs along the guide, that says nothing.
    return v3_square(v3_cross(x, tangent)) > 1e-12 ? x : untwisted;
}

// Slants a section onto the plane that halves the corner.
static transform mitred(transform frame, rw_vec3 out)
{
    static const double SHARPEST = 0.05;
    const rw_vec3 halfway = v3_add(frame.z, out);
    const double lean = greater(v3_dot(frame.z, halfway), SHARPEST);
    frame.x = v3_along(frame.x, frame.z, -v3_dot(frame.x, halfway) / lean);
    frame.y = v3_along(frame.y, frame.z, -v3_dot(frame.y, halfway) / lean);
    return frame;
}

void solid_sweep(solid *self, const profile *shape, const path *along, sweep_guide guide, fineness fine)
{
    const size_t count = along->points.count;
    self->is_spoilt |= along->is_spoilt || count < 2;
    sweeper sweep = begin_sweep(self, shape, shape);
    if (self->is_spoilt) {
        return;
    }
    const bool is_ring = path_is_closed(along, fine);
    rw_vec3 heading = path_tangent_out(along, 0);
    rw_vec3 x = transform_frame(v3(0, 0, 0), heading, IDENTITY.z).x;
    for (size_t i = 0; i < (is_ring ? count - 1 : count); i++) {
        const path_point *point = &along->points.at[i];
        const rw_vec3 in = path_tangent_in(along, is_ring && i == 0 ? count - 1 : i);
        const rw_vec3 out = path_tangent_out(along, i);
        const transform frame = transform_frame(point->at, in, guided_x(guide, point->at, in, carried(x, heading, in)));
        const transform section = mitred(frame, out);
        add_section(&sweep, &section, 0, point->is_smooth);
        x = carried(frame.x, in, out);
        heading = out;
    }
    end_sweep(&sweep, is_ring);
}

void solid_add_box(solid *self, const transform *frame, rw_vec3 corner)
{
    path_point corners[] = {
        {.at = {0, 0, 0}}, {.at = {corner.x, 0, 0}}, {.at = {corner.x, corner.y, 0}}, {.at = {0, corner.y, 0}}};
    profile_loop outline = {.chain.points = {corners, COUNT_OF(corners), 0}, .kind = LOOP_OUTLINE};
    const profile base = {.loops = {&outline, 1, 0}};
    transform top = *frame;
    top.origin = transform_point(frame, v3(0, 0, corner.z));
    solid_loft(self, &base, *frame, &base, top);
}
