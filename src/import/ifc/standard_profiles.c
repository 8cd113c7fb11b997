// Profiles that are given by their measures: bars, tubes and steel sections. Each is a list of corners with their
// radii, round the middle of its bounds.
#include "shaper.h"

enum { POSITION = 2, FIRST_MEASURE = 3, MAX_MEASURES = 12, MAX_CORNERS = 20 };

typedef struct {
    double x, y, radius;
} corner;

typedef struct {
    double m[MAX_MEASURES]; // the entity's measures in their order; zero where one is not given
    double radians;
    fineness fine;
    profile *made;
} drawing;

static rw_vec3 point_of(corner c)
{
    return v3(c.x, c.y, 0);
}

static void draw(const drawing *d, const corner *corners, size_t count, loop_kind kind)
{
    path outline = {0};
    for (size_t i = 0; i < count; i++) {
        path_add_fillet(&outline, point_of(corners[(i + count - 1) % count]), point_of(corners[i]),
                        point_of(corners[(i + 1) % count]), corners[i].radius, d->fine);
    }
    profile_add(d->made, &outline, kind, d->fine);
}

typedef enum { MIRROR_IN_X, MIRROR_IN_Y, HALF_TURN } symmetry;

// Half of the corners are given.
static void draw_symmetric(const drawing *d, const corner *half, size_t count, symmetry how)
{
    corner all[MAX_CORNERS];
    for (size_t i = 0; i < count; i++) {
        const corner c = half[i];
        all[i] = c;
        all[how == HALF_TURN ? count + i : 2 * count - 1 - i] =
            (corner){how == MIRROR_IN_Y ? c.x : -c.x, how == MIRROR_IN_X ? c.y : -c.y, c.radius};
    }
    draw(d, all, 2 * count, LOOP_OUTLINE);
}

// How much thicker a sloping flange is this far from where it has its nominal thickness.
static double taper(const drawing *d, double slope, double distance)
{
    return distance * tangent_of(slope * d->radians);
}

static void draw_rectangle(const drawing *d, double x, double y, double radius, loop_kind kind)
{
    draw(d, (corner[]){{-x, -y, radius}, {x, -y, radius}, {x, y, radius}, {-x, y, radius}}, 4, kind);
}

static void draw_hollow_rectangle(const drawing *d)
{
    enum { WIDTH, DEPTH, WALL, INNER_RADIUS, OUTER_RADIUS };
    const double *m = d->m;
    draw_rectangle(d, m[WIDTH] / 2, m[DEPTH] / 2, m[OUTER_RADIUS], LOOP_OUTLINE);
    if (2 * m[WALL] < lesser(m[WIDTH], m[DEPTH])) {
        draw_rectangle(d, m[WIDTH] / 2 - m[WALL], m[DEPTH] / 2 - m[WALL], m[INNER_RADIUS], LOOP_HOLE);
    }
}

static void draw_trapezium(const drawing *d)
{
    enum { BOTTOM, TOP, DEPTH, TOP_OFFSET };
    const double *m = d->m;
    const double left = -(lesser(0, m[TOP_OFFSET]) + greater(m[BOTTOM], m[TOP_OFFSET] + m[TOP])) / 2;
    const double top_left = left + m[TOP_OFFSET];
    const double y = m[DEPTH] / 2;
    draw(d, (corner[]){{left, -y, 0}, {left + m[BOTTOM], -y, 0}, {top_left + m[TOP], y, 0}, {top_left, y, 0}}, 4,
         LOOP_OUTLINE);
}

typedef struct {
    double width, thickness, fillet, edge_radius, slope;
} flange;

static void draw_i(const drawing *d, double depth, double web, flange bottom, flange top)
{
    corner half[6];
    for (int i = 0; i < 2; i++) {
        const flange f = i == 0 ? bottom : top;
        const double up = i == 0 ? 1 : -1;
        const double face = -up * depth / 2;
        const corner corners[] = {
            {f.width / 2, face, 0},
            {f.width / 2, face + up * (f.thickness - taper(d, f.slope, f.width / 4)), f.edge_radius},
            {web / 2, face + up * (f.thickness + taper(d, f.slope, f.width / 4 - web / 2)), f.fillet}};
        for (int k = 0; k < 3; k++) {
            half[i == 0 ? k : 5 - k] = corners[k];
        }
    }
    draw_symmetric(d, half, COUNT_OF(half), MIRROR_IN_X);
}

static void draw_even_i(const drawing *d)
{
    enum { WIDTH, DEPTH, WEB, FLANGE, FILLET, EDGE_RADIUS, SLOPE };
    const double *m = d->m;
    const flange both = {m[WIDTH], m[FLANGE], m[FILLET], m[EDGE_RADIUS], m[SLOPE]};
    draw_i(d, m[DEPTH], m[WEB], both, both);
}

static void draw_uneven_i(const drawing *d, bool has_edges)
{
    enum {
        WIDTH,
        DEPTH,
        WEB,
        FLANGE,
        FILLET,
        TOP_WIDTH,
        TOP_FLANGE,
        TOP_FILLET,
        EDGE_RADIUS,
        SLOPE,
        TOP_EDGE_RADIUS,
        TOP_SLOPE
    };
    const double *m = d->m;
    draw_i(d, m[DEPTH], m[WEB], (flange){m[WIDTH], m[FLANGE], m[FILLET], has_edges ? m[EDGE_RADIUS] : 0, m[SLOPE]},
           (flange){m[TOP_WIDTH], m[TOP_FLANGE] > 0 ? m[TOP_FLANGE] : m[FLANGE], m[TOP_FILLET], m[TOP_EDGE_RADIUS],
                    m[TOP_SLOPE]});
}

static void draw_l(const drawing *d)
{
    enum { DEPTH, WIDTH, LEG, FILLET, EDGE_RADIUS, SLOPE };
    const double *m = d->m;
    const double y = m[DEPTH] / 2;
    const double x = m[WIDTH] > 0 ? m[WIDTH] / 2 : y;
    // The inner corner is where the two sloping faces meet.
    const double slope = taper(d, m[SLOPE], 1);
    const double inner_x = (m[LEG] - x - slope * (m[LEG] - y)) / (1 - slope * slope);
    const corner corners[] = {{-x, -y, 0},
                              {x, -y, 0},
                              {x, m[LEG] - y - slope * x, m[EDGE_RADIUS]},
                              {inner_x, m[LEG] - y - slope * inner_x, m[FILLET]},
                              {m[LEG] - x - slope * y, y, m[EDGE_RADIUS]},
                              {-x, y, 0}};
    draw(d, corners, COUNT_OF(corners), LOOP_OUTLINE);
}

static void draw_u(const drawing *d)
{
    enum { DEPTH, WIDTH, WEB, FLANGE, FILLET, EDGE_RADIUS, SLOPE };
    const double *m = d->m;
    const double x = m[WIDTH] / 2;
    const double y = m[DEPTH] / 2;
    const corner half[] = {{-x, -y, 0},
                           {x, -y, 0},
                           {x, m[FLANGE] - y - taper(d, m[SLOPE], x), m[EDGE_RADIUS]},
                           {m[WEB] - x, m[FLANGE] - y + taper(d, m[SLOPE], x - m[WEB]), m[FILLET]}};
    draw_symmetric(d, half, COUNT_OF(half), MIRROR_IN_Y);
}

static void draw_t(const drawing *d)
{
    enum { DEPTH, WIDTH, WEB, FLANGE, FILLET, FLANGE_EDGE_RADIUS, WEB_EDGE_RADIUS, WEB_SLOPE, FLANGE_SLOPE };
    const double *m = d->m;
    const double x = m[WIDTH] / 2;
    const double y = m[DEPTH] / 2;
    const double root_x = m[WEB] / 2 + taper(d, m[WEB_SLOPE], y - m[FLANGE]);
    const corner half[] = {{m[WEB] / 2 - taper(d, m[WEB_SLOPE], y), -y, m[WEB_EDGE_RADIUS]},
                           {root_x, y - m[FLANGE] - taper(d, m[FLANGE_SLOPE], x / 2 - root_x), m[FILLET]},
                           {x, y - m[FLANGE] + taper(d, m[FLANGE_SLOPE], x / 2), m[FLANGE_EDGE_RADIUS]},
                           {x, y, 0}};
    draw_symmetric(d, half, COUNT_OF(half), MIRROR_IN_X);
}

static void draw_c(const drawing *d)
{
    enum { DEPTH, WIDTH, WALL, LIP, INNER_RADIUS };
    const double *m = d->m;
    const double x = m[WIDTH] / 2;
    const double y = m[DEPTH] / 2;
    const double inner = m[INNER_RADIUS];
    const double outer = inner > 0 ? inner + m[WALL] : 0;
    const corner half[] = {{-x, -y, outer},
                           {x, -y, outer},
                           {x, m[LIP] - y, 0},
                           {x - m[WALL], m[LIP] - y, 0},
                           {x - m[WALL], m[WALL] - y, inner},
                           {m[WALL] - x, m[WALL] - y, inner}};
    draw_symmetric(d, half, COUNT_OF(half), MIRROR_IN_Y);
}

static void draw_z(const drawing *d)
{
    enum { DEPTH, WIDTH, WEB, FLANGE, FILLET, EDGE_RADIUS };
    const double *m = d->m;
    const double x = m[WIDTH] - m[WEB] / 2;
    const double y = m[DEPTH] / 2;
    const corner half[] = {
        {-m[WEB] / 2, -y, 0}, {x, -y, 0}, {x, m[FLANGE] - y, m[EDGE_RADIUS]}, {m[WEB] / 2, m[FLANGE] - y, m[FILLET]}};
    draw_symmetric(d, half, COUNT_OF(half), HALF_TURN);
}

static void draw_rail_a(const drawing *d)
{
    enum { HEIGHT, BASE, RADIUS, HEAD, HEAD_SIDE, HEAD_DEPTH, WEB, SHOULDER, BASE_EDGE, SHOULDER_DEPTH, BASE_DEPTH };
    const double *m = d->m;
    const double y = m[HEIGHT] / 2;
    const corner half[] = {{m[BASE] / 2, -y, 0},
                           {m[BASE] / 2, m[BASE_EDGE] - y, 0},
                           {m[SHOULDER] / 2, m[SHOULDER_DEPTH] - y, 0},
                           {m[WEB] / 2, m[BASE_DEPTH] - y, 0},
                           {m[WEB] / 2, y - greater(m[HEAD_SIDE], m[HEAD_DEPTH]), 0},
                           {m[HEAD] / 2, y - lesser(m[HEAD_SIDE], m[HEAD_DEPTH]), 0},
                           {m[HEAD] / 2, y, m[RADIUS]}};
    draw_symmetric(d, half, COUNT_OF(half), MIRROR_IN_X);
}

static void draw_rail_f(const drawing *d)
{
    enum { HEIGHT, HEAD, RADIUS, HEAD_SIDE, HEAD_DEPTH, WEB, BASE_EDGE, BASE_DEPTH };
    const double *m = d->m;
    const double y = m[HEIGHT] / 2;
    const corner half[] = {{m[HEAD] / 2, -y, 0},
                           {m[HEAD] / 2, m[BASE_EDGE] - y, 0},
                           {m[WEB] / 2, m[BASE_DEPTH] - y, 0},
                           {m[WEB] / 2, y - greater(m[HEAD_SIDE], m[HEAD_DEPTH]), 0},
                           {m[HEAD] / 2, y - lesser(m[HEAD_SIDE], m[HEAD_DEPTH]), 0},
                           {m[HEAD] / 2, y, m[RADIUS]}};
    draw_symmetric(d, half, COUNT_OF(half), MIRROR_IN_X);
}

static void draw_round(const drawing *d, ifc_kind kind)
{
    const double radius = d->m[0];
    path outline = {0};
    const transform frame = {.x = {radius, 0, 0}, .y = {0, kind == IFC_ELLIPSE_PROFILE_DEF ? d->m[1] : radius, 0}};
    path_add_arc(&outline, &frame, 0, 2 * PI, d->fine);
    profile_add(d->made, &outline, LOOP_OUTLINE, d->fine);
    if (kind == IFC_CIRCLE_HOLLOW_PROFILE_DEF && d->m[1] > 0 && d->m[1] < radius) {
        profile_add_bore(d->made, radius - d->m[1], radius, d->fine);
    }
}

static bool draw_profile(const drawing *d, entity definition)
{
    static void (*const SECTIONS[IFC_FIRST_PRODUCT])(const drawing *) = {
        [IFC_RECTANGLE_HOLLOW_PROFILE_DEF] = draw_hollow_rectangle,
        [IFC_TRAPEZIUM_PROFILE_DEF] = draw_trapezium,
        [IFC_I_SHAPE_PROFILE_DEF] = draw_even_i,
        [IFC_L_SHAPE_PROFILE_DEF] = draw_l,
        [IFC_U_SHAPE_PROFILE_DEF] = draw_u,
        [IFC_T_SHAPE_PROFILE_DEF] = draw_t,
        [IFC_C_SHAPE_PROFILE_DEF] = draw_c,
        [IFC_Z_SHAPE_PROFILE_DEF] = draw_z,
        [IFC_CRANE_RAIL_A_SHAPE_PROFILE_DEF] = draw_rail_a,
        [IFC_CRANE_RAIL_F_SHAPE_PROFILE_DEF] = draw_rail_f,
    };
    const ifc_kind kind = kind_of(definition);
    if (kind == IFC_RECTANGLE_PROFILE_DEF || kind == IFC_ROUNDED_RECTANGLE_PROFILE_DEF) {
        draw_rectangle(d, d->m[0] / 2, d->m[1] / 2, d->m[2], LOOP_OUTLINE);
    } else if (kind == IFC_CIRCLE_PROFILE_DEF || kind == IFC_CIRCLE_HOLLOW_PROFILE_DEF ||
               kind == IFC_ELLIPSE_PROFILE_DEF) {
        draw_round(d, kind);
    } else if (kind == IFC_ASYMMETRIC_I_SHAPE_PROFILE_DEF) {
        // IFC2x3 ends with a centre of gravity where later schemas have an edge's radius.
        draw_uneven_i(d, step_count(definition->values) == FIRST_MEASURE + MAX_MEASURES);
    } else if (SECTIONS[kind]) {
        SECTIONS[kind](d);
    } else {
        return false;
    }
    return true;
}

bool read_standard_profile(shaper *self, entity definition, profile *made)
{
    drawing d = {.radians = self->file->radians, .fine = self->fine, .made = made};
    step_value item = attribute(definition, FIRST_MEASURE);
    for (size_t i = 0; item && i < MAX_MEASURES; i++, item = step_next(item)) {
        d.m[i] = step_number(item, 0);
    }
    const size_t first = made->loops.count;
    transform frame;
    if (d.m[0] <= 0 || !draw_profile(&d, definition) || !read_axes(self, child(self, definition, POSITION), &frame)) {
        return false;
    }
    profile_move(made, first, &frame);
    return true;
}
