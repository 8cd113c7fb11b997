#include "survey_view.h"
#include "analysis/survey_plans.h"

static mark_vertex *add_triangle(mark_vertex *next, rw_vec3 a, rw_vec3 b, rw_vec3 c, packed_colour colour)
{
    *next++ = (mark_vertex){position_of(a), colour};
    *next++ = (mark_vertex){position_of(b), colour};
    *next++ = (mark_vertex){position_of(c), colour};
    return next;
}

void survey_set_marks(const survey *shown, marks *made)
{
    mark_vertex *vertices = malloc((6 * shown->tiles.count + 12 * shown->findings.count + 1) * sizeof *vertices);
    mark_vertex *next = vertices;
    const double height = standing_height(shown->of.body);
    for (const tile *square = shown->tiles.at; vertices && square < list_end(&shown->tiles); square++) {
        const double half = 0.46 * square->side;
        const rw_vec3 centre = v3_raised(square->centre, height / 200);
        for (int side = -1; side <= 1; side += 2) {
            next = add_triangle(next, v3_add(centre, v3(-half, 0, -half)), v3_add(centre, v3(half, 0, half)),
                                v3_add(centre, v3(side * half, 0, -side * half)),
                                colour_of(TILE_COLOURS[square->kind], 170));
        }
    }
    // A pyramid that stands on its tip.
    for (const finding *found = shown->findings.at; vertices && found < list_end(&shown->findings); found++) {
        const rw_vec3 top = v3_raised(found->at, 0.4 * height);
        for (int side = 0; side < 4; side++) {
            next =
                add_triangle(next, found->at, v3_along(top, heading_of(90 * side), 0.08 * height),
                             v3_along(top, heading_of(90 * side + 90), 0.08 * height), colour_of(FINDING_COLOUR, 170));
        }
    }
    marks_set(made, vertices, vertices ? (size_t)(next - vertices) : 0);
    free(vertices);
}

void survey_draw_on_plan(canvas *sheet, const survey *shown, plan_window window, double floor)
{
    const double range = 0.7 * standing_height(shown->of.body);
    const rectangle area = window.area;
    for (const tile *square = shown->tiles.at; square < list_end(&shown->tiles); square++) {
        const rw_vec2 at = plan_pixel_of(window, in_plan(square->centre));
        const double half = square->side / 2 * window.pixels_per_metre;
        if (fabs(square->centre.y - floor) < range && within(at.x, area.min.x - half, area.max.x + half) &&
            within(at.y, area.min.y - half, area.max.y + half)) {
            canvas_rectangle(sheet, (rectangle){{at.x - half, at.y - half}, {at.x + half, at.y + half}},
                             colour_of(TILE_COLOURS[square->kind], 255));
        }
    }
    for (const finding *found = shown->findings.at; found < list_end(&shown->findings); found++) {
        if (fabs(found->at.y - floor) < range) {
            const rw_circle mark = {plan_pixel_of(window, in_plan(found->at)),
                                    clamped(0.3 * window.pixels_per_metre, 2 * sheet->unit, 6 * sheet->unit)};
            canvas_disc(sheet, mark, colour_of(FINDING_COLOUR, 255));
        }
    }
}

const finding *finding_in_view(const survey *shown, viewpoint view)
{
    static const double AHEAD = 0.9; // a cosine
    const double height = standing_height(shown->of.body);
    const finding *best = NULL;
    double least = 3 * height;
    for (const finding *found = shown->findings.at; found < list_end(&shown->findings); found++) {
        const rw_vec3 way = v3_sub(v3_raised(found->at, height / 2), view.eye);
        if (v3_length(way) < least && fabs(way.y) < height &&
            v3_dot(v3_unit(v3_horizontal(way)), heading_of(view.yaw)) > AHEAD) {
            least = v3_length(way);
            best = found;
        }
    }
    return best;
}
