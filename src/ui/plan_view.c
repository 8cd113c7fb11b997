#include "plan_view.h"
#include "survey_view.h"

static const packed_colour PAPER = {{246, 246, 242, 255}};
static const packed_colour PENCIL = {{178, 182, 188, 255}};
static const packed_colour WALKER = {{20, 160, 90, 255}};

plan_window plan_fitted(const floor_plan *plan, pixel_size size)
{
    const rectangle e = plan->extent;
    const double fit = lesser(size.width / (e.max.x - e.min.x + 1e-3), size.height / (e.max.y - e.min.y + 1e-3));
    return (plan_window){
        {{0, 0}, {size.width, size.height}}, {(e.min.x + e.max.x) / 2, (e.min.y + e.max.y) / 2}, 0.84 * fit};
}

rw_vec2 plan_pixel_of(plan_window window, rw_vec2 point)
{
    return (rw_vec2){
        (window.area.min.x + window.area.max.x) / 2 + (point.x - window.centre.x) * window.pixels_per_metre,
        (window.area.min.y + window.area.max.y) / 2 + (point.y - window.centre.y) * window.pixels_per_metre};
}

rw_vec2 plan_point_at(plan_window window, rw_vec2 pixel)
{
    const rw_vec2 zero = plan_pixel_of(window, (rw_vec2){0, 0});
    return (rw_vec2){(pixel.x - zero.x) / window.pixels_per_metre, (pixel.y - zero.y) / window.pixels_per_metre};
}

static bool touches(const rw_outline *outline, rw_circle circle)
{
    if (outline->closed) {
        return rw_polygon_edge_hits_circle(outline->shape, circle);
    }
    for (size_t i = 0; i < outline_edges(outline); i++) {
        if (rw_segment_hits_circle(outline_point(outline, i), outline_point(outline, i + 1), circle, NULL)) {
            return true;
        }
    }
    return false;
}

static size_t solid_round(const floor_plan *plan, const plan_probe *probe)
{
    return probe && probe->checks_inside ? rw_section_solid_at(plan->walls, probe->circle.centre) : RW_NO_OUTLINE;
}

bool plan_probe_hits(const floor_plan *plan, plan_probe probe)
{
    for (size_t i = 0; i < plan->walls.count; i++) {
        if (touches(&plan->walls.outlines[i], probe.circle)) {
            return true;
        }
    }
    return solid_round(plan, &probe) != RW_NO_OUTLINE;
}

static bool misses(rectangle area, rw_vec2 a, rw_vec2 b)
{
    return greater(a.x, b.x) < area.min.x || lesser(a.x, b.x) > area.max.x || greater(a.y, b.y) < area.min.y ||
           lesser(a.y, b.y) > area.max.y;
}

static void draw_outline(canvas *sheet, plan_window window, const rw_outline *outline, double width,
                         packed_colour colour)
{
    const size_t edges = outline_edges(outline);
    rw_vec2 from = plan_pixel_of(window, outline_point(outline, 0));
    for (size_t i = 1; i <= edges; i++) {
        // A scan has dozens of edges to a pixel.
        const rw_vec2 to = plan_pixel_of(window, outline_point(outline, i));
        if (i == edges || fabs(to.x - from.x) + fabs(to.y - from.y) > 1.5 * width) {
            if (!misses(window.area, from, to)) {
                canvas_line(sheet, from, to, width, colour);
            }
            from = to;
        }
    }
}

static void draw_section(canvas *sheet, plan_window window, rw_section section, double width, packed_colour colour)
{
    for (size_t i = 0; i < section.count; i++) {
        draw_outline(sheet, window, &section.outlines[i], width, colour);
    }
}

static void draw_walker(canvas *sheet, plan_window window, viewpoint walker)
{
    const rw_vec2 at = plan_pixel_of(window, in_plan(walker.eye));
    rw_vec2 sides[2];
    for (int i = 0; i < 2; i++) {
        const rw_vec3 side = v3_scale(heading_of(walker.yaw + (i ? 30 : -30)), 14 * sheet->unit);
        sides[i] = (rw_vec2){at.x + side.x, at.y + side.z};
    }
    canvas_triangle(sheet, at, sides[0], sides[1], (packed_colour){{20, 160, 90, 110}});
    canvas_disc(sheet, (rw_circle){at, 2.5 * sheet->unit}, WALKER);
}

void plan_draw_small(canvas *sheet, const floor_plan *plan, const survey *shown, viewpoint walker, double body_height)
{
    const double side = floor(lesser(sheet->size.width, sheet->size.height) / 4);
    const double margin = MARGIN * sheet->unit;
    const rectangle area = {{sheet->size.width - margin - side, margin}, {sheet->size.width - margin, margin + side}};
    // All of a small storey, or the part of a large one round the walker.
    plan_window window = plan_fitted(plan, (pixel_size){(int)side, (int)side});
    const double least = side / (9 * body_height);
    const rw_vec2 at = in_plan(walker.eye);
    const bool shows_all = window.pixels_per_metre >= least && !misses(plan->extent, at, at);
    window = (plan_window){area, shows_all ? window.centre : at, shows_all ? window.pixels_per_metre : least};

    canvas_flush(sheet, NULL);
    canvas_rectangle(sheet, area, PANEL);
    if (shown) {
        survey_draw_on_plan(sheet, shown, window, plan->floor);
    }
    draw_section(sheet, window, plan->walls, greater(sheet->unit * 0.7, 1), BLUE);
    draw_walker(sheet, window, walker);
    canvas_flush(sheet, &area);
}

static void draw_closest_points(canvas *sheet, plan_window window, const rw_outline *outline, rw_circle circle)
{
    for (size_t edge = 0; edge < outline_edges(outline); edge++) {
        rw_vec2 closest;
        if (rw_segment_hits_circle(outline_point(outline, edge), outline_point(outline, edge + 1), circle, &closest)) {
            canvas_disc(sheet, (rw_circle){plan_pixel_of(window, closest), 2 * sheet->unit}, RED);
        }
    }
}

static void draw_probe(canvas *sheet, const floor_plan *plan, plan_window window, const plan_probe *probe)
{
    const rw_circle circle = probe->circle;
    const size_t solid = solid_round(plan, probe);
    canvas_disc(sheet, (rw_circle){plan_pixel_of(window, circle.centre), circle.radius * window.pixels_per_metre},
                (packed_colour){{0, 0, 0, 90}});
    for (size_t i = 0; i < plan->walls.count; i++) {
        if (i == solid || touches(&plan->walls.outlines[i], circle)) {
            draw_outline(sheet, window, &plan->walls.outlines[i], 1.5 * sheet->unit, ORANGE);
        }
    }
    for (size_t i = 0; i < plan->walls.count; i++) {
        draw_closest_points(sheet, window, &plan->walls.outlines[i], circle);
    }
}

void plan_draw_large(canvas *sheet, const floor_plan *plan, const survey *shown, plan_window window, viewpoint walker,
                     const plan_probe *probe)
{
    canvas_rectangle(sheet, window.area, PAPER);
    if (shown) {
        survey_draw_on_plan(sheet, shown, window, plan->floor);
    }
    for (int i = 0; i < LOW_CUTS; i++) {
        draw_section(sheet, window, plan->low[i], greater(sheet->unit / 2, 1), PENCIL);
    }
    draw_section(sheet, window, plan->walls, sheet->unit, BLUE);
    draw_walker(sheet, window, walker);
    if (probe) {
        draw_probe(sheet, plan, window, probe);
    }
}
