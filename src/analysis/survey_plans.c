#include "survey_plans.h"
#include "markup.h"
#include "plan_svg.h"

typedef struct {
    const survey *of;
    plan_source source;
    rectangle common_extent;
    size_t number;
} storey_sheet;

static bool is_on_sheet(const storey_sheet *sheet, rw_vec3 point)
{
    return level_at(&sheet->of->of.named->levels, point.y) == sheet->number;
}

static void write_label(FILE *file, rw_vec3 at, double millimetre, const char *style, const char *words)
{
    fprintf(file, "<text transform=\"translate(%.3f %.3f) scale(%g)\" y=\"1.1\" text-anchor=\"middle\" %s>", at.x, at.z,
            millimetre, style);
    write_escaped(file, words);
    fputs("</text>\n", file);
}

static void write_tiles(FILE *file, const storey_sheet *sheet)
{
    const survey *self = sheet->of;
    for (int kind = TILE_KINDS - 1; kind >= 0; kind--) {
        fprintf(file, "<path fill=\"#%06x\" d=\"", TILE_COLOURS[kind]);
        for (const tile *next = self->tiles.at; next < list_end(&self->tiles); next++) {
            if ((int)next->kind == kind && is_on_sheet(sheet, next->centre)) {
                const double side = next->side + 0.01;
                fprintf(file, "M%.2f %.2fh%.2fv%.2fh%.2fz", next->centre.x - side / 2, next->centre.z - side / 2, side,
                        side, -side);
            }
        }
        fputs("\"/>\n", file);
    }
}

static void decorate(const void *context, FILE *file, bool is_over, double millimetre)
{
    const storey_sheet *sheet = context;
    const survey *self = sheet->of;
    if (!is_over) {
        write_tiles(file, sheet);
        return;
    }
    if (is_on_sheet(sheet, self->start)) {
        fprintf(file, "<circle cx=\"%.3f\" cy=\"%.3f\" r=\"%g\" fill=\"#0b6b3a\"><title>Start</title></circle>\n",
                self->start.x, self->start.z, 1.8 * millimetre);
    }
    for (size_t i = 0; i < self->findings.count; i++) {
        const rw_vec3 at = self->findings.at[i].at;
        char number[24];
        snprintf(number, sizeof number, "%zu", i + 1);
        if (is_on_sheet(sheet, at)) {
            fprintf(file, "<a href=\"#finding-%s\"><circle cx=\"%.3f\" cy=\"%.3f\" r=\"%g\" fill=\"#%06x\"/>", number,
                    at.x, at.z, 3 * millimetre, FINDING_COLOUR);
            write_label(file, at, millimetre, "font-size=\"3.4\" font-weight=\"bold\" fill=\"#fff\"", number);
            fputs("</a>\n", file);
        }
    }
}

// A place on it to cut the plan from, which is best on its own floor. False if there is nothing to show.
static bool find_viewpoint(const storey_sheet *sheet, rw_vec3 *feet)
{
    const survey *self = sheet->of;
    const double height = self->of.named->levels.at[sheet->number].height;
    double least = HUGE_VAL;
    for (const tile *next = self->tiles.at; next < list_end(&self->tiles); next++) {
        if (is_on_sheet(sheet, next->centre) && fabs(next->centre.y - height) < least - 0.01) {
            least = fabs(next->centre.y - height);
            *feet = next->centre;
        }
    }
    for (size_t i = 0; least == HUGE_VAL && i < self->of.named->rooms.count; i++) {
        *feet = room_middle(&self->of.named->rooms.at[i]);
        least = self->rooms[i].cause != NONE && is_on_sheet(sheet, *feet) ? 0 : least;
    }
    return least < HUGE_VAL;
}

static bool write_storey(FILE *file, const storey_sheet *sheet, rw_vec3 feet)
{
    const survey *self = sheet->of;
    floor_plan plan;
    if (!plan_create(&sheet->source, feet, &plan)) {
        plan_destroy(&plan);
        return false;
    }
    for (const tile *next = self->tiles.at; next < list_end(&self->tiles); next++) {
        plan.extent =
            is_on_sheet(sheet, next->centre) ? rectangle_with(plan.extent, in_plan(next->centre)) : plan.extent;
    }
    char title[PLACE_NAME_SIZE];
    name_level(self->of.named, self->of.source, sheet->number, title);
    fputs("<h3>", file);
    write_escaped(file, title);
    fputs("</h3>\n", file);
    plan_write_svg(file, &(plan_sheet){.plan = &plan,
                                       .common_extent = sheet->common_extent,
                                       .cut = &self->of.colliders[COLLIDER_BLOCKING],
                                       .title = title,
                                       .walked = &(trail){0},
                                       .is_embedded = true,
                                       .decorate = decorate,
                                       .context = sheet});
    plan_destroy(&plan);
    return true;
}

bool write_survey_plans(FILE *file, const survey *self)
{
    // At a person's height for every body, as plans are.
    const double height = greater(standing_height(self->of.body), standing_height(default_body()));
    const plan_source source = {&self->of.colliders[COLLIDER_BLOCKING], self->of.named, self->of.doors, self->of.focus,
                                height};
    storey_sheet sheet = {self, source, plan_common_extent(&source), 0};
    bool has_memory = true;
    for (; has_memory && sheet.number < self->of.named->levels.count; sheet.number++) {
        rw_vec3 feet = self->start;
        has_memory = !find_viewpoint(&sheet, &feet) || write_storey(file, &sheet, feet);
    }
    return has_memory;
}
