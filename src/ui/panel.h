// The one piece that all text over the picture is made of: rows on a dark ground. A row has a name, a value, or both in
// two columns, and whatever is too long wraps. A panel of one row is a label, and one with a chosen row is a list.
#ifndef UI_PANEL_H
#define UI_PANEL_H

#include "base/report.h"
#include "base/string_pool.h"
#include "canvas.h"

typedef enum { ROW_PLAIN, ROW_HEADING, ROW_CHOSEN, ROW_NOTICE, ROW_ALERT } row_style;

typedef struct {
    row_style style;
    string_id name, value;
} panel_row;

enum { MOST_PLACED_ROWS = 256 };

// Where a panel's rows were drawn.
typedef struct {
    rectangle area;
    size_t count;
    double bottoms[MOST_PLACED_ROWS];
} panel_layout;

// Zeroed, it is empty.
typedef struct {
    LIST(panel_row) rows;
    string_pool words;
    panel_layout *layout; // for drawing to fill in; may be null
    bool stresses_names;  // rather than values
} panel;

// The name may be empty. With no memory for it, the row is left out.
PRINTF_LIKE(4) void panel_add(panel *self, row_style style, const char *name, const char *format, ...);

// Draws it within `space`, and frees it. `alignment` is from 0 for the left or top to 1. Rows that do not fit are
// counted in a last one. Returns the area that it covers.
rectangle panel_draw(panel *self, canvas *sheet, rectangle space, rw_vec2 alignment);
rectangle label_draw(canvas *sheet, rectangle space, rw_vec2 alignment, row_style style, const char *words);

// NONE if the point is on no row.
uint32_t panel_row_at(const panel_layout *layout, rw_vec2 point);

// The whole picture but for a margin.
rectangle panel_space(const canvas *sheet);

#endif
