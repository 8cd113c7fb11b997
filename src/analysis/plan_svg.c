#include "plan_svg.h"
#include "markup.h"

typedef struct {
    FILE *file;
    const plan_sheet *sheet;
    double millimetre; // of paper, in metres of the model
} drawing;

static void write_point(const drawing *svg, char command, rw_vec2 point)
{
    fprintf(svg->file, "%c%.3f %.3f", command, point.x, point.y);
}

static void write_outline(const drawing *svg, const rw_outline *outline)
{
    for (size_t i = 0; i < outline->shape.count; i++) {
        write_point(svg, i == 0 ? 'M' : 'L', outline->shape.points[i]);
    }
    fputs(outline->closed ? "Z" : "", svg->file);
}

static void write_strokes(const drawing *svg, const floor_plan *plan)
{
    static const char *const NAMES[LAYER_COUNT] = {"below", "voids", "stairs", "doors"};
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        fprintf(svg->file,
                "<g id=\"%s\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\" stroke-linecap=\"round\">\n",
                NAMES[layer], PLAN_PENS[layer].colour, 0.15 * PLAN_PENS[layer].width * svg->millimetre);
        for (size_t i = 0; i < plan->strokes[layer].count; i++) {
            // Some viewers refuse a very long attribute.
            enum { TO_A_PATH = 1000 };
            fputs(i % TO_A_PATH == 0 ? "<path d=\"" : "", svg->file);
            write_point(svg, 'M', plan->strokes[layer].at[i].from);
            write_point(svg, 'L', plan->strokes[layer].at[i].to);
            fputs((i + 1) % TO_A_PATH == 0 || i + 1 == plan->strokes[layer].count ? "\"/>\n" : "", svg->file);
        }
        fputs("</g>\n", svg->file);
    }
}

// In millimetres of paper, since viewers draw text badly when its size is a small fraction of a unit.
static void write_labels(const drawing *svg, const floor_plan *plan)
{
    static const double LARGEST = 2.6;
    static const double SMALLEST = 1.4;
    static const double LETTER_WIDTH = 0.62; // of the font's size
    fputs("<g id=\"labels\" font-family=\"sans-serif\" text-anchor=\"middle\" fill=\"#1b2129\">\n", svg->file);
    for (const plan_label *label = plan->labels.at; label < list_end(&plan->labels); label++) {
        const double size = clamped(label->width / svg->millimetre / (LETTER_WIDTH * (double)strlen(label->lines[0])),
                                    SMALLEST, LARGEST);
        for (int i = 0; i < 2 && label->lines[i][0]; i++) {
            fprintf(svg->file, "<text transform=\"translate(%.3f %.3f) scale(%g)\" y=\"%.2f\" font-size=\"%.2f\">",
                    label->at.x, label->at.y, svg->millimetre, size * (label->lines[1][0] ? 1.2 * i - 0.2 : 0.35),
                    size);
            write_escaped(svg->file, label->lines[i]);
            fputs("</text>\n", svg->file);
        }
    }
    fputs("</g>\n", svg->file);
}

static void write_walls(const drawing *svg, rw_section walls)
{
    fprintf(svg->file,
            "<g id=\"walls\" fill=\"#5a6470\" fill-rule=\"evenodd\" stroke=\"#1b2129\" stroke-width=\"%g\">\n",
            0.25 * svg->millimetre);
    for (size_t i = 0; i < walls.count; i++) {
        const rw_outline *outline = &walls.outlines[i];
        if (outline->parent != RW_NO_OUTLINE && walls.outlines[outline->parent].solid) {
            continue; // it was written as a hole in its parent
        }
        const cut_kind kind = svg->sheet->plan->kinds[i];
        if (kind == CUT_WALL) {
            fputs(outline->solid ? "<path d=\"" : "<path fill=\"none\" d=\"", svg->file);
        } else {
            fprintf(svg->file, "<path class=\"%s\" fill=\"%s\" stroke-width=\"%g\" d=\"",
                    kind == CUT_WINDOW ? "window" : "fitting",
                    kind == CUT_WINDOW && outline->solid ? "#bfe0f5" : "none", 0.12 * svg->millimetre);
        }
        write_outline(svg, outline);
        for (size_t hole = i + 1, left = outline->solid ? outline->children : 0; left > 0; hole++) {
            if (walls.outlines[hole].parent == i) {
                write_outline(svg, &walls.outlines[hole]);
                left--;
            }
        }
        fputs("\"><title>", svg->file);
        const model *source = svg->sheet->cut->source;
        const uint32_t owner =
            collider_element(svg->sheet->cut, (rw_contact){.face = outline->face, .part = outline->part});
        write_escaped(svg->file, element_label(source, owner));
        fputs("</title></path>\n", svg->file);
    }
    fputs("</g>\n", svg->file);
}

static void write_trail(const drawing *svg, const trail *walked, double floor, bool on_storey)
{
    static const double HALF_STOREY = 1.4;
    bool is_open = false;
    for (size_t i = 1, pen = 0; i < walked->count; i++) {
        const rw_vec3 from = walked->at[i - 1].feet;
        const rw_vec3 to = walked->at[i].feet;
        if (walked->at[i].is_leap || (fabs(to.y - floor) < HALF_STOREY) != on_storey) {
            continue;
        }
        if (!is_open) {
            fprintf(svg->file,
                    "<path id=\"%s\" fill=\"none\" stroke=\"#e8590c\" stroke-opacity=\"%s\" stroke-width=\"%g\" d=\"",
                    on_storey ? "path" : "path-elsewhere", on_storey ? "1" : "0.25", 0.4 * svg->millimetre);
            is_open = true;
        }
        if (pen != i) {
            write_point(svg, 'M', in_plan(from));
        }
        write_point(svg, 'L', in_plan(to));
        pen = i + 1;
    }
    fputs(is_open ? "\"/>\n" : "", svg->file);
}

static void write_walker(const drawing *svg, viewpoint walker)
{
    static const double ARROW_CORNERS[] = {0, 145, 215}; // degrees from its tip
    fputs("<path id=\"walker\" fill=\"#14a05a\" d=\"", svg->file);
    for (int i = 0; i < 3; i++) {
        const rw_vec3 corner = v3_along(walker.eye, heading_of(walker.yaw + ARROW_CORNERS[i]), 2.2 * svg->millimetre);
        write_point(svg, i == 0 ? 'M' : 'L', in_plan(corner));
    }
    fputs("Z\"/>\n", svg->file);
}

// In millimetres of paper, since viewers draw text badly when its size is a small fraction of a unit.
static void write_legend(const drawing *svg, rw_vec2 corner, double width, const char *title, double floor_height)
{
    const double metres = round_up(greater(width / 8, 15 * svg->millimetre));
    const double length = metres / svg->millimetre;
    fprintf(
        svg->file,
        "<g id=\"scale-bar\" transform=\"translate(%.4f %.4f) scale(%g)\" font-family=\"sans-serif\" font-size=\"3\">\n"
        "<path d=\"M0 0V2H%gV0\" fill=\"none\" stroke=\"#1b2129\" stroke-width=\"0.4\"/>\n"
        "<text x=\"%g\" y=\"2\">%g m</text>\n<text y=\"8\">",
        corner.x, corner.y, svg->millimetre, length, length + 2, metres);
    write_escaped(svg->file, title);
    fprintf(svg->file, ", floor at %.2f m, 1:%g</text>\n</g>\n", round(floor_height * 100) / 100 + 0.0,
            1000 * svg->millimetre);
}

void plan_write_svg(FILE *file, const plan_sheet *sheet)
{
    const floor_plan *plan = sheet->plan;
    const trail *walked = sheet->walked;
    enum { SHEET = 280, NARROWEST = 110, BORDER = 10, LEGEND = 14 }; // millimetres
    rectangle extent = rectangle_union(plan->extent, sheet->common_extent);
    const rectangle scaled = sheet->common_extent.min.x < HUGE_VAL ? sheet->common_extent : extent;
    for (size_t i = 0; i < walked->count; i++) {
        extent = rectangle_with(extent, in_plan(walked->at[i].feet));
    }
    const rw_vec2 size = {extent.max.x - extent.min.x, extent.max.y - extent.min.y};
    const drawing svg = {
        file, sheet, round_up(greater(greater(scaled.max.x - scaled.min.x, scaled.max.y - scaled.min.y), 0.1) / SHEET)};
    const double mm = svg.millimetre;
    const rw_vec2 corner = {extent.min.x - BORDER * mm, extent.min.y - BORDER * mm};
    const rw_vec2 paper = {ceil(greater(size.x / mm, NARROWEST)) + 2 * BORDER, ceil(size.y / mm) + 2 * BORDER + LEGEND};
    fprintf(file,
            "%s<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%gmm\" "
            "height=\"%gmm\" viewBox=\"%.4f %.4f %g %g\" stroke-linejoin=\"round\">\n<title>",
            sheet->is_embedded ? "" : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", paper.x, paper.y, corner.x,
            corner.y, paper.x * mm, paper.y * mm);
    write_escaped(file, sheet->title);
    fprintf(file, "</title>\n<rect x=\"%.4f\" y=\"%.4f\" width=\"%g\" height=\"%g\" fill=\"#fff\"/>\n", corner.x,
            corner.y, paper.x * mm, paper.y * mm);
    if (sheet->decorate) {
        sheet->decorate(sheet->context, file, false, mm);
    }
    write_strokes(&svg, plan);
    write_walls(&svg, plan->walls);
    write_labels(&svg, plan);
    write_trail(&svg, walked, plan->floor, false);
    write_trail(&svg, walked, plan->floor, true);
    if (sheet->walker) {
        write_walker(&svg, *sheet->walker);
    }
    if (sheet->decorate) {
        sheet->decorate(sheet->context, file, true, mm);
    }
    write_legend(&svg, (rw_vec2){extent.min.x, extent.max.y + BORDER * mm}, size.x, sheet->title,
                 plan->floor + sheet->cut->source->placement.origin.y);
    fputs("</svg>\n", file);
}
