#include "tape_view.h"
#include "panel.h"
#include <stdio.h>

static const packed_colour READING = {{0, 235, 190, 255}};
static const packed_colour MEASURED = {{255, 90, 200, 255}};

void tape_aim(tape_points *self, const scene *shown, rw_vec3 eye, rw_vec3 direction, double angle)
{
    const sighting seen = scene_look(shown, eye, direction);
    self->has_hover = seen.is_met;
    self->hover = (snap){seen.point, SNAP_FACE};
    if (seen.is_met && !seen.is_on_open_door) {
        self->hover = snap_to_creases(shown->colliders, eye, direction, seen.point, angle);
    }
}

void tape_click(tape_points *self)
{
    if (self->has_hover) {
        self->count %= 2;
        self->points[self->count++] = self->hover;
    }
}

// A square for a corner, a large dot for an edge, and a small one for a face.
static void draw_point(canvas *sheet, const projection *lens, snap point, packed_colour colour)
{
    const double size = (point.kind == SNAP_FACE ? 1.3 : 2.5) * sheet->unit;
    rw_vec2 at;
    if (!canvas_locate(sheet, lens, point.point, &at)) {
        return;
    }
    if (point.kind == SNAP_CORNER) {
        canvas_rectangle(sheet, (rectangle){{at.x - size, at.y - size}, {at.x + size, at.y + size}}, colour);
    } else {
        canvas_disc(sheet, (rw_circle){at, size}, colour);
    }
}

static void draw_length(canvas *sheet, const projection *lens, rw_vec3 from, rw_vec3 to, packed_colour colour)
{
    canvas_edge(sheet, lens, from, to, colour);
    draw_point(sheet, lens, (snap){from, SNAP_FACE}, colour);
    draw_point(sheet, lens, (snap){to, SNAP_FACE}, colour);
    rw_vec2 at;
    if (canvas_locate(sheet, lens, v3_between(from, to, 0.5), &at)) {
        char words[32];
        const double half = 6 * sheet->text_size;
        snprintf(words, sizeof words, "%.3f m", v3_distance(from, to));
        label_draw(sheet, (rectangle){{at.x - half, at.y - half}, {at.x + half, at.y - sheet->unit}}, (rw_vec2){0.5, 1},
                   ROW_PLAIN, words);
    }
}

static void add_length(panel *rows, const char *name, double metres, const char *otherwise)
{
    if (metres > 0) {
        panel_add(rows, ROW_PLAIN, name, "%.3f m", metres);
    } else if (otherwise) {
        panel_add(rows, ROW_PLAIN, name, "%s", otherwise);
    }
}

static void draw_reading(canvas *sheet, const projection *lens, const tape_reading *read, panel *rows)
{
    if (read->width.width > 0) {
        draw_length(sheet, lens, read->width.ends[0], read->width.ends[1], READING);
    }
    if (read->headroom > 0) {
        canvas_edge(sheet, lens, v3(read->ceiling.x, read->floor.y, read->ceiling.z), read->ceiling, READING);
        draw_point(sheet, lens, (snap){read->ceiling, SNAP_EDGE}, READING);
    }
    if (read->rise > 0) {
        const rw_vec3 corner = v3_raised(read->nosings[1], -read->rise);
        draw_length(sheet, lens, read->nosings[0], corner, READING);
        draw_length(sheet, lens, corner, read->nosings[1], READING);
    }
    add_length(rows, "clear width", read->width.width, "open");
    add_length(rows, "headroom", read->headroom, "open");
    if (read->slope < 0.05) {
        panel_add(rows, ROW_PLAIN, "slope", "level");
    } else {
        panel_add(rows, ROW_PLAIN, "slope", "%.1f\u00B0, 1:%.1f", read->slope,
                  1 / tan(read->slope * RADIANS_PER_DEGREE));
    }
    add_length(rows, "rise", read->rise, NULL);
    add_length(rows, "going", read->going, NULL);
}

rectangle tape_draw(const tape_points *self, canvas *sheet, rectangle space, const projection *lens, const scene *shown)
{
    const player *visitor = &shown->visitor;
    const tape_reading read =
        read_tape(visitor->start.world, body_settings(visitor->asked, RW_MODE_WALK), player_floor(visitor));
    panel rows = {0};
    draw_reading(sheet, lens, &read, &rows);
    if (self->count == 2 || (self->count == 1 && self->has_hover)) {
        const rw_vec3 from = self->points[0].point;
        const rw_vec3 to = self->count == 2 ? self->points[1].point : self->hover.point;
        draw_length(sheet, lens, from, to, MEASURED);
        panel_add(&rows, ROW_NOTICE, "distance", "%.3f m", v3_distance(from, to));
        panel_add(&rows, ROW_PLAIN, "across, up", "%.3f, %.3f m", v3_length(v3_horizontal(v3_sub(to, from))),
                  fabs(to.y - from.y));
    } else {
        panel_add(&rows, ROW_PLAIN, "distance", "click two points");
    }
    for (int i = 0; i < self->count; i++) {
        draw_point(sheet, lens, self->points[i], MEASURED);
    }
    if (self->has_hover) {
        draw_point(sheet, lens, self->hover, MEASURED);
    }
    return panel_draw(&rows, sheet, space, (rw_vec2){0, 0});
}
