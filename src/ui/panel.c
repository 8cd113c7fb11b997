#include "panel.h"
#include "base/unicode.h"
#include <stdarg.h>
#include <stdio.h>

// In units.
enum { PADDING = 3, COLUMN_GAP = 7 };

static const packed_colour HEADING_INK = {{130, 200, 255, 255}};
static const packed_colour CHOSEN_GROUND = {{0, 105, 190, 255}};

typedef struct {
    double first, second, whole; // the widths of the two columns, and of a row that has only one
} columns;

void panel_add(panel *self, row_style style, const char *name, const char *format, ...)
{
    char value[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    panel_row added = {.style = style};
    (void)(pool_add(&self->words, bytes_of(name), &added.name) &&
           pool_add(&self->words, bytes_of(value), &added.value) && list_add(&self->rows, added));
}

static bytes words_of(const panel *self, string_id id)
{
    return bytes_of(pool_string(&self->words, id));
}

// As much as fits, ending between words where it can, and at least one character.
static bytes fitting_part(canvas *sheet, bytes words, double width)
{
    size_t last_blank = 0;
    for (const char *at = words.at; at < words.at + words.size;) {
        const size_t length = (size_t)(at - words.at);
        last_blank = *at == ' ' ? length + 1 : last_blank;
        width -= font_glyph(&sheet->letters, next_character(&at), sheet->text_size).advance;
        if (width < 0 && length > 0) {
            return (bytes){words.at, last_blank > 0 ? last_blank : length};
        }
    }
    return words;
}

// Returns its height. With no colour it only measures.
static double wrap(canvas *sheet, rw_vec2 corner, double width, bytes words, const packed_colour *colour)
{
    double height = 0;
    for (; words.size > 0; height += line_height(sheet)) {
        const bytes line = fitting_part(sheet, words, width);
        if (colour) {
            canvas_text(sheet, (rw_vec2){corner.x, corner.y + height}, line, *colour);
        }
        words = (bytes){words.at + line.size, words.size - line.size};
    }
    return height;
}

static columns fit_columns(const panel *self, canvas *sheet, double most)
{
    const double gap = COLUMN_GAP * sheet->unit;
    columns widths = {0};
    for (const panel_row *row = self->rows.at; row < list_end(&self->rows); row++) {
        const double value = canvas_text_width(sheet, words_of(self, row->value));
        const double name = canvas_text_width(sheet, words_of(self, row->name));
        widths.first = greater(widths.first, name);
        if (name > 0) {
            widths.second = greater(widths.second, value);
        } else {
            widths.whole = greater(widths.whole, value);
        }
    }
    widths.whole = lesser(greater(widths.whole, widths.first > 0 ? widths.first + gap + widths.second : 0), most);
    widths.first = lesser(widths.first, greater(widths.whole - gap - widths.second, 0.38 * widths.whole));
    widths.second = widths.whole - gap - widths.first;
    return widths;
}

static double draw_row(const panel *self, canvas *sheet, const panel_row *row, columns widths, const rw_vec2 *corner)
{
    const packed_colour inks[] = {[ROW_PLAIN] = INK,
                                  [ROW_HEADING] = HEADING_INK,
                                  [ROW_CHOSEN] = INK,
                                  [ROW_NOTICE] = NOTICE_INK,
                                  [ROW_ALERT] = ORANGE};
    const bytes name = words_of(self, row->name);
    const packed_colour *ink = corner ? &inks[row->style] : NULL;
    const packed_colour *dim = corner && row->style == ROW_PLAIN ? &DIM_INK : ink;
    const rw_vec2 at = corner ? *corner : (rw_vec2){0, 0};
    if (name.size == 0) {
        return wrap(sheet, at, widths.whole, words_of(self, row->value), ink);
    }
    const rw_vec2 second = {at.x + widths.whole - widths.second, at.y};
    return greater(wrap(sheet, at, widths.first, name, self->stresses_names ? ink : dim),
                   wrap(sheet, second, widths.second, words_of(self, row->value), self->stresses_names ? dim : ink));
}

rectangle panel_draw(panel *self, canvas *sheet, rectangle space, rw_vec2 alignment)
{
    const double padding = PADDING * sheet->unit;
    const rw_vec2 room = {space.max.x - space.min.x - 2 * padding, space.max.y - space.min.y - padding};
    const columns widths = fit_columns(self, sheet, room.x);
    size_t count = 0;
    double height = 0;
    for (; count < self->rows.count; count++) {
        const double own = draw_row(self, sheet, &self->rows.at[count], widths, NULL);
        if (count > 0 && height + own + (count + 1 < self->rows.count ? line_height(sheet) : 0) > room.y) {
            height += line_height(sheet);
            break;
        }
        height += own;
    }
    const rw_vec2 corner = {round(space.min.x + alignment.x * (room.x - widths.whole)),
                            round(space.min.y + alignment.y * (room.y - height))};
    const rectangle area = {corner, {corner.x + widths.whole + 2 * padding, corner.y + height + padding}};
    canvas_rectangle(sheet, area, PANEL);
    if (self->layout) {
        *self->layout = (panel_layout){.area = area};
    }
    rw_vec2 pen = {corner.x + padding, corner.y + round(padding / 2)};
    for (const panel_row *row = self->rows.at; count > 0 && row < self->rows.at + count; row++) {
        if (row->style == ROW_CHOSEN) {
            canvas_rectangle(
                sheet, (rectangle){{area.min.x, pen.y}, {area.max.x, pen.y + draw_row(self, sheet, row, widths, NULL)}},
                CHOSEN_GROUND);
        }
        pen.y += draw_row(self, sheet, row, widths, &pen);
        if (self->layout && self->layout->count < MOST_PLACED_ROWS) {
            self->layout->bottoms[self->layout->count++] = pen.y;
        }
    }
    if (count < self->rows.count) {
        char more[48];
        snprintf(more, sizeof more, "and %zu more", self->rows.count - count);
        canvas_text(sheet, pen, bytes_of(more), DIM_INK);
    }
    free(self->rows.at);
    free(self->words.at);
    *self = (panel){0};
    return area;
}

rectangle label_draw(canvas *sheet, rectangle space, rw_vec2 alignment, row_style style, const char *words)
{
    panel label = {0};
    panel_add(&label, style, "", "%s", words);
    return panel_draw(&label, sheet, space, alignment);
}

uint32_t panel_row_at(const panel_layout *layout, rw_vec2 point)
{
    for (uint32_t row = 0; row < layout->count && within(point.x, layout->area.min.x, layout->area.max.x); row++) {
        if (within(point.y, layout->area.min.y, layout->bottoms[row])) {
            return row;
        }
    }
    return NONE;
}

rectangle panel_space(const canvas *sheet)
{
    const double margin = MARGIN * sheet->unit;
    return (rectangle){{margin, margin}, {sheet->size.width - margin, sheet->size.height - margin}};
}
