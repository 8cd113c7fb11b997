#include "plan_view.h"
#include "survey_view.h"
#include <stdio.h>

static const packed_colour PAPER = {{246, 246, 242, 255}};
static const packed_colour FILLS[] = {[CUT_WALL] = {{90, 100, 112, 255}}, [CUT_WINDOW] = {{191, 224, 245, 255}}};
static const packed_colour DARK_INK = {{27, 33, 41, 255}};
static const packed_colour WALKER = {{20, 160, 90, 255}};

plan_window plan_fitted(rectangle extent, pixel_size size)
{
    const rectangle e = extent;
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

bool plan_bound_outlines(drawn_plan *plan)
{
    const rw_section walls = plan->lines.walls;
    plan->bounds = malloc((walls.count + 1) * sizeof *plan->bounds);
    for (size_t i = 0; plan->bounds && i < walls.count; i++) {
        rw_box box = NO_BOX;
        for (size_t k = 0; k < walls.outlines[i].shape.count; k++) {
            const rw_vec2 point = outline_point(&walls.outlines[i], k);
            box = box_with(box, v3(point.x, 0, point.y));
        }
        plan->bounds[i] = (rectangle){in_plan(box.min), in_plan(box.max)};
    }
    return plan->bounds != NULL;
}

// `weight` is that of a wall's line, in units.
static void draw_walls(canvas *sheet, plan_window window, const drawn_plan *plan, double weight)
{
    for (const plan_strip *strip = plan->fills.at; strip < list_end(&plan->fills); strip++) {
        rw_vec2 corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = plan_pixel_of(window, strip->corners[i]);
        }
        if (!misses(window.area, corners[0], corners[2]) || !misses(window.area, corners[1], corners[3])) {
            canvas_triangle(sheet, corners[0], corners[1], corners[2], FILLS[strip->kind]);
            canvas_triangle(sheet, corners[0], corners[2], corners[3], FILLS[strip->kind]);
        }
    }
    const rw_section walls = plan->lines.walls;
    const rw_vec2 low = plan_point_at(window, window.area.min);
    const rw_vec2 high = plan_point_at(window, window.area.max);
    for (size_t i = 0; i < walls.count; i++) {
        if (plan->bounds[i].min.x <= high.x && plan->bounds[i].max.x >= low.x && plan->bounds[i].min.y <= high.y &&
            plan->bounds[i].max.y >= low.y) {
            draw_outline(sheet, window, &walls.outlines[i],
                         greater((plan->lines.kinds[i] == CUT_WALL ? weight : 0.5) * sheet->unit, 1), BLUE);
        }
    }
}

static void draw_strokes(canvas *sheet, plan_window window, const floor_plan *plan, plan_layer layer,
                         packed_colour colour)
{
    for (const plan_stroke *next = plan->strokes[layer].at; next < list_end(&plan->strokes[layer]); next++) {
        const rw_vec2 from = plan_pixel_of(window, next->from);
        const rw_vec2 to = plan_pixel_of(window, next->to);
        if (!misses(window.area, from, to)) {
            canvas_line(sheet, from, to, greater(PLAN_PENS[layer].width * sheet->unit / 2, 1), colour);
        }
    }
}

// Each is as large as its room allows, and is left out where it could not be read.
static void draw_labels(canvas *sheet, plan_window window, const floor_plan *plan)
{
    enum { SMALLEST = 8 };
    const int usual = sheet->text_size;
    for (const plan_label *label = plan->labels.at; label < list_end(&plan->labels); label++) {
        const rw_vec2 at = plan_pixel_of(window, label->at);
        const double room_for = label->width * window.pixels_per_metre;
        bytes name = bytes_of(label->lines[0]);
        if (canvas_text_width(sheet, name) * SMALLEST > room_for * usual) {
            name.size = strcspn(name.at, " ");
        }
        const int size = (int)lesser(usual * room_for / (canvas_text_width(sheet, name) + 1),
                                     lesser(usual, 0.4 * window.pixels_per_metre));
        for (int i = 0; size >= SMALLEST && !misses(window.area, at, at) && i < 2; i++) {
            const bytes line = i == 0 ? name : bytes_of(label->lines[1]);
            sheet->text_size = size;
            const double top = at.y + line_height(sheet) * (label->lines[1][0] ? i - 1 : -0.5);
            canvas_text(sheet, (rw_vec2){at.x - canvas_text_width(sheet, line) / 2, top}, line, DARK_INK);
            sheet->text_size = usual;
        }
    }
}

static void draw_scale_bar(canvas *sheet, plan_window window)
{
    const double metres = round_up(40 * sheet->unit / window.pixels_per_metre);
    const rw_vec2 right = {window.area.max.x - 3 * MARGIN * sheet->unit, window.area.min.y + 2 * line_height(sheet)};
    const rw_vec2 left = {right.x - metres * window.pixels_per_metre, right.y};
    canvas_line(sheet, left, right, sheet->unit, DARK_INK);
    for (int i = 0; i < 2; i++) {
        const rw_vec2 end = i == 0 ? left : right;
        canvas_line(sheet, end, (rw_vec2){end.x, end.y - 3 * sheet->unit}, sheet->unit, DARK_INK);
    }
    char words[32];
    snprintf(words, sizeof words, "%g m", metres);
    canvas_text(sheet,
                (rw_vec2){(left.x + right.x - canvas_text_width(sheet, bytes_of(words))) / 2,
                          left.y - line_height(sheet) - sheet->unit},
                bytes_of(words), DARK_INK);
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

void plan_draw_small(canvas *sheet, const drawn_plan *plan, const survey *shown, viewpoint walker, double body_height)
{
    const double side = floor(lesser(sheet->size.width, sheet->size.height) / 4);
    const double margin = MARGIN * sheet->unit;
    const rectangle area = {{sheet->size.width - margin - side, margin}, {sheet->size.width - margin, margin + side}};
    // All of a small storey, or the part of a large one round the walker.
    plan_window window = plan_fitted(plan->extent, (pixel_size){(int)side, (int)side});
    const double least = side / (9 * body_height);
    const rw_vec2 at = in_plan(walker.eye);
    const bool shows_all = window.pixels_per_metre >= least && !misses(plan->extent, at, at);
    window = (plan_window){area, shows_all ? window.centre : at, shows_all ? window.pixels_per_metre : least};

    canvas_flush(sheet, NULL);
    canvas_rectangle(sheet, area, PANEL);
    if (shown) {
        survey_draw_on_plan(sheet, shown, window, plan->lines.floor);
    }
    for (plan_layer layer = LAYER_STAIRS; layer < LAYER_COUNT; layer++) {
        draw_strokes(sheet, window, &plan->lines, layer, DIM_INK);
    }
    draw_walls(sheet, window, plan, 0.5);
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

void plan_draw_large(canvas *sheet, const drawn_plan *plan, const survey *shown, plan_window window,
                     const viewpoint *walker, const plan_probe *probe)
{
    canvas_rectangle(sheet, window.area, PAPER);
    if (shown) {
        survey_draw_on_plan(sheet, shown, window, plan->lines.floor);
    }
    for (plan_layer layer = LAYER_BELOW; layer < LAYER_COUNT; layer++) {
        draw_strokes(sheet, window, &plan->lines, layer, colour_of(PLAN_PENS[layer].colour, UINT8_MAX));
    }
    draw_walls(sheet, window, plan, 1);
    draw_labels(sheet, window, &plan->lines);
    draw_scale_bar(sheet, window);
    if (walker) {
        draw_walker(sheet, window, *walker);
    }
    if (probe) {
        draw_probe(sheet, &plan->lines, window, probe);
    }
}
